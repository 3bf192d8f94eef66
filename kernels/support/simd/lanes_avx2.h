/* The 8-lane operations that lanes.h lists. */
#ifndef GRIDBENCH_SUPPORT_SIMD_LANES_AVX2_H
#define GRIDBENCH_SUPPORT_SIMD_LANES_AVX2_H

GB_INLINE gb_lanes lanes_from_previous(gb_lanes lanes)
{
    return GB_SHUFFLE(gb_lanes, lanes, lanes, 7, 0, 1, 2, 3, 4, 5, 6);
}

GB_INLINE gb_lanes lanes_from_next(gb_lanes lanes)
{
    return GB_SHUFFLE(gb_lanes, lanes, lanes, 1, 2, 3, 4, 5, 6, 7, 0);
}

GB_INLINE uint32_t lanes_top_bits(gb_lanes lanes)
{
    return (uint32_t)_mm256_movemask_ps((__m256)lanes);
}

GB_INLINE uint32_t lanes_nonzero(gb_lanes lanes)
{
    return lanes_top_bits((gb_lanes)(lanes == 0)) ^ 0xFF;
}

GB_INLINE gb_lanes lanes_zip_bytes(gb_lanes a, gb_lanes b, bool high)
{
    return (gb_lanes)(high ? _mm256_unpackhi_epi8((__m256i)a, (__m256i)b)
                           : _mm256_unpacklo_epi8((__m256i)a, (__m256i)b));
}

GB_INLINE void lanes_store_blocks(uint8_t *to, size_t stride, gb_lanes lanes)
{
    bytes_store(to, (gb_bytes)_mm256_castsi256_si128((__m256i)lanes));
    bytes_store(to + stride, (gb_bytes)_mm256_extracti128_si256((__m256i)lanes, 1));
}

/* Lanes 1 to 4, then 3 to 6. A masked store would be simpler, but is very slow on AMD. */
GB_INLINE void lanes_store_inner(uint32_t *to, gb_lanes lanes)
{
    lanes_store_blocks((uint8_t *)(to + 1), 2 * sizeof *to,
                       GB_SHUFFLE(gb_lanes, lanes, lanes, 1, 2, 3, 4, 3, 4, 5, 6));
}

GB_INLINE gb_lanes lanes_widen(const uint8_t *from)
{
    return (gb_lanes)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)from));
}

GB_INLINE void lanes_stream(void *to, gb_lanes lanes)
{
    _mm256_stream_si256(to, (__m256i)lanes);
}

#endif

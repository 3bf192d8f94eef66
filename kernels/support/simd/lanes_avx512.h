/* The 16-lane operations that lanes.h lists. */
#ifndef GRIDBENCH_SUPPORT_SIMD_LANES_AVX512_H
#define GRIDBENCH_SUPPORT_SIMD_LANES_AVX512_H

GB_INLINE gb_lanes lanes_from_previous(gb_lanes lanes)
{
    return (gb_lanes)_mm512_alignr_epi32((__m512i)lanes, (__m512i)lanes, 15);
}

GB_INLINE gb_lanes lanes_from_next(gb_lanes lanes)
{
    return (gb_lanes)_mm512_alignr_epi32((__m512i)lanes, (__m512i)lanes, 1);
}

GB_INLINE uint32_t lanes_top_bits(gb_lanes lanes)
{
    return _mm512_movepi32_mask((__m512i)lanes);
}

GB_INLINE uint32_t lanes_nonzero(gb_lanes lanes)
{
    return _mm512_test_epi32_mask((__m512i)lanes, (__m512i)lanes);
}

GB_INLINE gb_lanes lanes_zip_bytes(gb_lanes a, gb_lanes b, bool high)
{
    return (gb_lanes)(high ? _mm512_unpackhi_epi8((__m512i)a, (__m512i)b)
                           : _mm512_unpacklo_epi8((__m512i)a, (__m512i)b));
}

GB_INLINE void lanes_store_blocks(uint8_t *to, size_t stride, gb_lanes lanes)
{
    bytes_store(to, (gb_bytes)_mm512_castsi512_si128((__m512i)lanes));
    bytes_store(to + stride, (gb_bytes)_mm512_extracti32x4_epi32((__m512i)lanes, 1));
    bytes_store(to + 2 * stride, (gb_bytes)_mm512_extracti32x4_epi32((__m512i)lanes, 2));
    bytes_store(to + 3 * stride, (gb_bytes)_mm512_extracti32x4_epi32((__m512i)lanes, 3));
}

GB_INLINE void lanes_store_inner(uint32_t *to, gb_lanes lanes)
{
    _mm512_mask_storeu_epi32(to, 0x7FFE, (__m512i)lanes);
}

GB_INLINE gb_lanes lanes_widen(const uint8_t *from)
{
    return (gb_lanes)_mm512_cvtepu8_epi32((__m128i)bytes_load(from));
}

GB_INLINE void lanes_stream(void *to, gb_lanes lanes)
{
    _mm512_stream_si512(to, (__m512i)lanes);
}

#endif

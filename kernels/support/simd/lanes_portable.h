/* The 4-lane operations that lanes.h lists. */
#ifndef GRIDBENCH_SUPPORT_SIMD_LANES_PORTABLE_H
#define GRIDBENCH_SUPPORT_SIMD_LANES_PORTABLE_H

GB_INLINE gb_lanes lanes_from_previous(gb_lanes lanes)
{
    return GB_SHUFFLE(gb_lanes, lanes, lanes, 3, 0, 1, 2);
}

GB_INLINE gb_lanes lanes_from_next(gb_lanes lanes)
{
    return GB_SHUFFLE(gb_lanes, lanes, lanes, 1, 2, 3, 0);
}

GB_INLINE uint32_t lanes_top_bits(gb_lanes lanes)
{
#if defined(__SSE2__)
    return (uint32_t)_mm_movemask_ps((__m128)lanes);
#else
    return lanes[0] >> 31 | lanes[1] >> 31 << 1 | lanes[2] >> 31 << 2 | lanes[3] >> 31 << 3;
#endif
}

GB_INLINE uint32_t lanes_nonzero(gb_lanes lanes)
{
    return lanes_top_bits((gb_lanes)(lanes == 0)) ^ 0xF;
}

GB_INLINE gb_lanes lanes_zip_bytes(gb_lanes a, gb_lanes b, bool high)
{
    return (gb_lanes)bytes_zip((gb_bytes)a, (gb_bytes)b, high);
}

GB_INLINE void lanes_store_blocks(uint8_t *to, size_t stride, gb_lanes lanes)
{
    (void)stride;
    lanes_store(to, lanes);
}

GB_INLINE void lanes_store_inner(uint32_t *to, gb_lanes lanes)
{
    to[1] = lanes[1];
    to[2] = lanes[2];
}

GB_INLINE gb_lanes lanes_widen(const uint8_t *from)
{
    uint32_t four = 0;
    memcpy(&four, from, sizeof four);
    const gb_bytes zero = {0};
    return (gb_lanes)bytes_zip(bytes_zip((gb_bytes)(gb_lanes){four}, zero, false), zero, false);
}

GB_INLINE void lanes_stream(void *to, gb_lanes lanes)
{
#if defined(__SSE2__)
    _mm_stream_si128(to, (__m128i)lanes);
#else
    lanes_store(to, lanes);
#endif
}

#endif

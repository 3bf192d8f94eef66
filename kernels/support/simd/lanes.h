/* Vectors of 32-bit lanes, as wide as the instruction set that this file is being compiled for.
 *
 * Each *_simd.c file is compiled three times: with 4 lanes (SSE2, NEON or plain integers, as the
 * compiler sees fit), with 8 (AVX2) and with 16 (AVX-512). Logic and shifts are the compiler's own
 * vector operators. Operations that have no operator are written once for each width. */
#ifndef GRIDBENCH_SUPPORT_SIMD_LANES_H
#define GRIDBENCH_SUPPORT_SIMD_LANES_H

#include "kernels/support/tiles.h"

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "bytes are read as parts of lanes");

/* GB_SIMD(name) is name_scalar, name_avx2 or name_avx512. */
#define GB_SIMD_JOIN(name, suffix) name##_##suffix
#define GB_SIMD_EXPAND(name, suffix) GB_SIMD_JOIN(name, suffix)
#define GB_SIMD(name) GB_SIMD_EXPAND(name, GB_SIMD_SUFFIX)

#if defined(__AVX512BW__)
#define GB_LANES 16
#define GB_SIMD_ISA GB_ISA_AVX512
#elif defined(__AVX2__)
#define GB_LANES 8
#define GB_SIMD_ISA GB_ISA_AVX2
#else
#define GB_LANES 4
#define GB_SIMD_ISA GB_ISA_SCALAR
#endif

#if defined(__clang__)
#define GB_SHUFFLE(type, a, b, ...) __builtin_shufflevector((a), (b), __VA_ARGS__)
#else
#define GB_SHUFFLE(type, a, b, ...) __builtin_shuffle((a), (b), (type){__VA_ARGS__})
#endif

typedef uint32_t gb_lanes __attribute__((vector_size(GB_LANES * 4)));
typedef int32_t gb_signed_lanes __attribute__((vector_size(GB_LANES * 4)));
typedef uint8_t gb_bytes __attribute__((vector_size(16)));

GB_INLINE gb_lanes lanes_all(uint32_t value)
{
    return (gb_lanes){0} + value;
}

/* 0, 1, 2, ... */
GB_INLINE gb_lanes lanes_counting(void)
{
    gb_lanes numbers = {0};
    GB_UNROLL
    for (uint32_t lane = 0; lane < GB_LANES; lane++) {
        numbers[lane] = lane;
    }
    return numbers;
}

GB_INLINE gb_lanes lanes_load(const void *from)
{
    gb_lanes lanes;
    memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

GB_INLINE void lanes_store(void *to, gb_lanes lanes)
{
    memcpy(to, &lanes, sizeof lanes);
}

GB_INLINE gb_bytes bytes_load(const uint8_t *from)
{
    gb_bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

GB_INLINE void bytes_store(uint8_t *to, gb_bytes bytes)
{
    memcpy(to, &bytes, sizeof bytes);
}

GB_INLINE gb_bytes bytes_min(gb_bytes a, gb_bytes b)
{
#if defined(__SSE2__)
    return (gb_bytes)_mm_min_epu8((__m128i)a, (__m128i)b);
#elif defined(__ARM_NEON)
    return (gb_bytes)vminq_u8((uint8x16_t)a, (uint8x16_t)b);
#else
    return b ^ ((a ^ b) & (gb_bytes)(a < b));
#endif
}

/* a[0], b[0], a[1], b[1], ... from the low or the high halves. */
GB_INLINE gb_bytes bytes_zip(gb_bytes a, gb_bytes b, bool high)
{
    return high
               ? GB_SHUFFLE(gb_bytes, a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30,
                            15, 31)
               : GB_SHUFFLE(gb_bytes, a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}

/* Each width supplies these:
 *
 *   lanes_from_previous, lanes_from_next   lane i takes lane i - 1 or i + 1, wrapping round
 *   lanes_nonzero, lanes_top_bits          bit i says: lane i is not 0; lane i has bit 31 set
 *   lanes_zip_bytes                        bytes_zip within each block of 16 bytes
 *   lanes_store_blocks                     stores those blocks `stride` bytes apart
 *   lanes_store_inner                      stores all lanes but the first and the last
 *   lanes_widen                            loads a byte into each lane
 *   lanes_stream                           an aligned store that bypasses the caches, if it can */
#if GB_LANES == 16
#include "kernels/support/simd/lanes_avx512.h"
#elif GB_LANES == 8
#include "kernels/support/simd/lanes_avx2.h"
#else
#include "kernels/support/simd/lanes_portable.h"
#endif

/* Orders streamed stores before whatever this thread does next. */
GB_INLINE void lanes_finish_streaming(void)
{
#if defined(__SSE2__)
    _mm_sfence();
#endif
}

/* The set bits of each byte. Up to 31 of these can be added before lanes_sum_bytes. */
GB_INLINE gb_lanes lanes_count_bits(gb_lanes bits)
{
    bits -= (bits >> 1) & 0x55555555;
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333);
    return (bits + (bits >> 4)) & 0x0F0F0F0F;
}

/* Adds up the bytes of the lanes from `first` to `last`. */
GB_INLINE int32_t lanes_sum_bytes(gb_lanes bytes, int first, int last)
{
    const gb_lanes pairs = (bytes & 0x00FF00FF) + ((bytes >> 8) & 0x00FF00FF);
    uint32_t sum = 0;
    for (int lane = first; lane <= last; lane++) {
        sum += pairs[lane];
    }
    return (int32_t)((sum & 0xFFFF) + (sum >> 16));
}

#endif

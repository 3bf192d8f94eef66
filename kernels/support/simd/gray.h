/* Records when each cell was first visited, at the cost of one XOR for each step.
 *
 * After step n (from 1), the set of all cells visited so far is XORed into bit plane ctz(n): the
 * one bit in which the Gray codes of n - 1 and n differ. After S steps, a cell first visited in
 * step t has taken part in flips t to S, so its bits across the planes spell gray(S) ^ gray(t - 1).
 * Decoding is linear, so t - 1 = ungray(bits) ^ S. A cell that was never visited has no bit set. */
#ifndef GRIDBENCH_SUPPORT_SIMD_GRAY_H
#define GRIDBENCH_SUPPORT_SIMD_GRAY_H

#include "kernels/support/simd/lanes.h"

/* The planes that `steps` steps have written. The rest are uninitialised. */
GB_INLINE int gray_planes_used(uint32_t steps)
{
    return steps == 0 ? 0 : 32 - __builtin_clz(steps);
}

/* Decodes one vector of each plane (they lie `stride` vectors apart) into `count` binary digits of
 * t - 1, lowest first. Returns the cells that any step recorded; the others decode as `steps`. */
GB_INLINE gb_lanes gray_decode(const gb_lanes *planes, int stride, uint32_t steps, int count,
                               gb_lanes *digits)
{
    gb_lanes recorded = {0};
    gb_lanes parity = {0};
    GB_UNROLL
    for (int plane = count - 1; plane >= 0; plane--) {
        if (steps >> plane != 0) {
            recorded |= planes[plane * stride];
            parity ^= planes[plane * stride];
        }
        digits[plane] = parity ^ lanes_all(0 - (steps >> plane & 1));
    }
    return recorded;
}

enum { LANE_BYTES = 32 };

/* The stride of a buffer whose rows hold the bytes of this many lanes. It is an odd number of cache
 * lines, so that the rows fall in different cache sets. */
GB_INLINE size_t bytes_stride_for(int64_t lanes)
{
    return (size_t)(gb_ceil_div(lanes * LANE_BYTES, 64) | 1) * 64;
}

/* Turns eight bit planes into a byte for each bit: the 32 bytes of lane i go to to[i * stride].
 * Overwrites `digits`. */
GB_INLINE void planes_to_bytes(gb_lanes digits[8], uint8_t *to, size_t stride)
{
    /* Transpose each 8x8 block of bits, which leaves the byte for bit 8b + k of a lane in byte b of
     * that lane of vector k. */
    static const uint32_t low_halves[3] = {0x55555555, 0x33333333, 0x0F0F0F0F};
    GB_UNROLL
    for (int step = 0; step < 3; step++) {
        const int span = 1 << step;
        GB_UNROLL
        for (int k = 0; k < 8; k++) {
            if ((k & span) == 0) {
                const gb_lanes swapped =
                    ((digits[k] >> span) ^ digits[k + span]) & low_halves[step];
                digits[k + span] ^= swapped;
                digits[k] ^= swapped << span;
            }
        }
    }
    /* Three perfect shuffles then put the bytes of each lane in order, in two vectors. */
    GB_UNROLL
    for (int shuffle = 0; shuffle < 3; shuffle++) {
        gb_lanes zipped[8];
        GB_UNROLL
        for (int k = 0; k < 8; k++) {
            zipped[k] = lanes_zip_bytes(digits[k / 2], digits[k / 2 + 4], k % 2 == 1);
        }
        GB_UNROLL
        for (int k = 0; k < 8; k++) {
            digits[k] = zipped[k];
        }
    }
    GB_UNROLL
    for (size_t k = 0; k < 8; k++) {
        lanes_store_blocks(to + k / 2 * stride + k % 2 * 16, 4 * stride, digits[k]);
    }
}

#endif

/* Sums and products of byte counts, which stop at UINT64_MAX instead of wrapping. */
#ifndef GRIDBENCH_BENCH_SUPPORT_BYTES_H
#define GRIDBENCH_BENCH_SUPPORT_BYTES_H

#include <stdint.h>

static inline uint64_t gb_add_bytes(uint64_t a, uint64_t b)
{
    return a > UINT64_MAX - b ? UINT64_MAX : a + b;
}

static inline uint64_t gb_multiply_bytes(uint64_t count, uint64_t size)
{
    uint64_t bytes = 0;
    return __builtin_mul_overflow(count, size, &bytes) ? UINT64_MAX : bytes;
}

#endif

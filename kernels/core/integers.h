/* Arithmetic on sizes and coordinates. */
#ifndef GRIDBENCH_CORE_INTEGERS_H
#define GRIDBENCH_CORE_INTEGERS_H

#include <stdint.h>

#include "kernels/core/inline.h"

GB_INLINE int64_t gb_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

GB_INLINE int64_t gb_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* total / size, rounded up. */
GB_INLINE int64_t gb_ceil_div(int64_t total, int64_t size)
{
    return (total + size - 1) / size;
}

#endif

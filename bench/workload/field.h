/* A result's field, whichever of its two widths it has. */
#ifndef GRIDBENCH_BENCH_WORKLOAD_FIELD_H
#define GRIDBENCH_BENCH_WORKLOAD_FIELD_H

#include <gridbench/kernel.h>
#include <xxhash.h>

#include "kernels/core/output.h"

static inline size_t gb_field_bytes(const gb_result *result, int64_t cells)
{
    return (size_t)cells * (result->field != NULL ? sizeof(int32_t) : sizeof(int64_t));
}

static inline int64_t gb_field_get(const gb_result *result, int64_t index)
{
    return result->field != NULL ? result->field[index] : result->wide_field[index];
}

static inline void gb_field_set(const gb_result *result, int64_t index, int32_t value)
{
    if (result->field != NULL) {
        result->field[index] = value;
    } else {
        result->wide_field[index] = value;
    }
}

/* XXH3 with 128 bits, low word first. A field has one right value in every cell, so this can stand
 * for gigabytes of them. */
static inline void gb_field_hash(const gb_result *result, int64_t cells, uint64_t hash[2])
{
    const XXH128_hash_t found = XXH3_128bits(gb_field_start(result), gb_field_bytes(result, cells));
    hash[0] = found.low64;
    hash[1] = found.high64;
}

#endif

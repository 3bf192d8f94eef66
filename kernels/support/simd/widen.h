/* The last step of a field: a byte for each cell, plus its tile's base level, becomes a
 * distance. */
#ifndef GRIDBENCH_SUPPORT_SIMD_WIDEN_H
#define GRIDBENCH_SUPPORT_SIMD_WIDEN_H

#include "kernels/support/simd/lanes.h"

/* A byte of this or more stands for no route. */
enum { WIDEN_UNREACHED = 254 };

typedef enum widen_mode {
    WIDEN_STORE,
    WIDEN_STREAM, /* bypass the caches, so that no line is read just to be overwritten */
    WIDEN_MERGE   /* keep the distance that is there, if it is smaller */
} widen_mode;

/* How to write a field of this grid: streaming pays once it would not stay in the caches anyway. */
GB_INLINE widen_mode widen_mode_for(const gb_grid *grid)
{
    enum { MAX_CACHED_FIELD_CELLS = 2 << 20 };
    return gb_grid_cells(grid) > MAX_CACHED_FIELD_CELLS && grid->cols >= 256 ? WIDEN_STREAM
                                                                             : WIDEN_STORE;
}

/* Compared as unsigned, no route (-1) is the greatest distance. */
GB_INLINE void widen_vector(int32_t *field, const uint8_t *bytes, const uint32_t *bases,
                            widen_mode mode)
{
    const gb_lanes offsets = lanes_widen(bytes);
    gb_lanes distances =
        (offsets + lanes_load(bases)) | (gb_lanes)((gb_signed_lanes)offsets >= WIDEN_UNREACHED);
    if (mode == WIDEN_MERGE) {
        const gb_lanes known = lanes_load(field);
        distances ^= (distances ^ known) & (gb_lanes)(known < distances);
    }
    if (mode == WIDEN_STREAM) {
        lanes_stream(field, distances);
    } else {
        lanes_store(field, distances);
    }
}

/* Any length and alignment, without streaming. A cell may be written twice, to the same effect. */
GB_INLINE void widen_span(int32_t *field, const uint8_t *bytes, const uint32_t *bases,
                          int64_t count, widen_mode mode)
{
    if (count < GB_LANES) {
        for (int64_t i = 0; i < count; i++) {
            const uint32_t distance =
                bytes[i] >= WIDEN_UNREACHED ? UINT32_MAX : bases[i] + bytes[i];
            if (mode != WIDEN_MERGE || distance < (uint32_t)field[i]) {
                field[i] = (int32_t)distance;
            }
        }
        return;
    }
    const int64_t last = count - GB_LANES;
    for (int64_t i = 0; i < last; i += GB_LANES) {
        widen_vector(field + i, bytes + i, bases + i, mode);
    }
    widen_vector(field + last, bytes + last, bases + last, mode);
}

/* field[i] = bases[i] + bytes[i] for `count` cells. Only whole cache lines are streamed. */
GB_INLINE void widen_row(int32_t *field, const uint8_t *bytes, const uint32_t *bases, int64_t count,
                         widen_mode mode)
{
    enum { CELLS_PER_LINE = 16 };
    if (mode == WIDEN_MERGE) {
        widen_span(field, bytes, bases, count, WIDEN_MERGE);
        return;
    }
    int64_t done = 0;
    if (mode == WIDEN_STREAM && count >= 2 * CELLS_PER_LINE) {
        done = (int64_t)((0 - (uintptr_t)field / sizeof *field) % CELLS_PER_LINE);
        widen_span(field, bytes, bases, done, WIDEN_STORE);
        for (; done + CELLS_PER_LINE <= count; done += CELLS_PER_LINE) {
            GB_UNROLL
            for (int64_t i = done; i < done + CELLS_PER_LINE; i += GB_LANES) {
                widen_vector(field + i, bytes + i, bases + i, WIDEN_STREAM);
            }
        }
    }
    widen_span(field + done, bytes + done, bases + done, count - done, WIDEN_STORE);
}

#endif

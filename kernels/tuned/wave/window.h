/* Advancing a window by one level. A window always holds all the cells visited so far (on grid4,
 * all those of one colour), so a level is "spread to the neighbours, and keep the open ones". */
#ifndef GRIDBENCH_TUNED_WAVE_WINDOW_H
#define GRIDBENCH_TUNED_WAVE_WINDOW_H

#include "kernels/tuned/wave/layout.h"

/* The tile's own strips give the core's columns, and the strips on either side give the halo's. */
GB_INLINE void window_load(const wave *self, gb_position position, uint32_t epoch, int halves,
                           gb_lanes *window)
{
    const int64_t stride = self->strip_words;
    const int64_t across = stride * halves * HALF;
    const uint32_t *strip = visited_at(self, position, epoch);
    GB_UNROLL
    for (int i = 0; i < halves * HALF; i++, strip += stride) {
        window[i] = lanes_load(strip) | lanes_load(strip - across) >> CORE_WIDTH |
                    lanes_load(strip + across) << CORE_WIDTH;
    }
}

GB_INLINE void window_store_core(const wave *self, gb_position position, uint32_t epoch, int halves,
                                 const gb_lanes *window)
{
    const int64_t stride = self->strip_words;
    uint32_t *strip = visited_at(self, position, epoch);
    GB_UNROLL
    for (int i = 0; i < halves * HALF; i++, strip += stride) {
        lanes_store_inner(strip, window[i] & WAVE_CORE_BITS);
    }
}

/* From the cells of `colour` to those of the other colour.
 *
 * A cell's four neighbours form two diagonal pairs, and each pair also serves a cell of the next
 * row. So two rows at a time cost four operations each, where the plain way costs five. */
GB_INLINE void step_four(gb_lanes *window, const gb_lanes *open, int colour)
{
    const gb_lanes beyond = lanes_from_next(window[0]);
    gb_lanes above = lanes_from_previous(window[HALF - 1]) | window[0];
    GB_UNROLL
    for (int i = 0; i < HALF; i += 2) {
        const gb_lanes between = (colour == 0 ? window[i] >> 1 : window[i] << 1) | window[i + 1];
        const gb_lanes below = window[i + 1] | (i + 2 < HALF ? window[i + 2] : beyond);
        window[i] = (above | between) & open[(1 - colour) * HALF + i];
        window[i + 1] =
            ((colour == 0 ? between << 1 : between >> 1) | below) & open[colour * HALF + i + 1];
        above = below;
    }
}

/* Spreading to eight neighbours is spreading up and down, and then sideways. */
GB_INLINE void step_eight(gb_lanes *window, const gb_lanes *open)
{
    gb_lanes above[2] = {lanes_from_previous(window[HALF - 1]),
                         lanes_from_previous(window[2 * HALF - 1])};
    const gb_lanes beyond[2] = {lanes_from_next(window[0]), lanes_from_next(window[HALF])};
    GB_UNROLL
    for (int i = 0; i < HALF; i += 2) {
        gb_lanes tall[2][2]; /* by row, then by half */
        GB_UNROLL
        for (int half = 0; half < 2; half++) {
            const gb_lanes *rows = window + half * HALF + i;
            const gb_lanes both = rows[0] | rows[1];
            tall[0][half] = above[half] | both;
            tall[1][half] = both | (i + 2 < HALF ? rows[2] : beyond[half]);
            above[half] = rows[1];
        }
        GB_UNROLL
        for (int row = 0; row < 2; row++) {
            const gb_lanes both = tall[row][0] | tall[row][1];
            window[i + row] = (both | tall[row][1] << 1) & open[i + row];
            window[HALF + i + row] = (both | tall[row][0] >> 1) & open[HALF + i + row];
        }
    }
}

/* Takes a window from `level - 1` of its epoch to `level`. */
GB_INLINE void window_step(gb_lanes *window, const gb_lanes *open, int halves, int level)
{
    if (halves == 1) {
        step_four(window, open, (level - 1) % 2);
    } else {
        step_eight(window, open);
    }
}

/* All the visited cells of a window between epochs: both halves on grid8, both colours on grid4. */
GB_INLINE void window_load_all(const wave *self, gb_position position, uint32_t epoch, int halves,
                               gb_lanes *window)
{
    window_load(self, position, epoch, halves, window);
    if (halves == 1) {
        GB_UNROLL
        for (int i = 0; i < HALF; i++) {
            window[HALF + i] = window[i];
        }
        step_four(window + HALF, open_at(self, position), 0);
    }
}

/* Which of a 3x3 arrangement of zones hold any of `cells`, as bits, column by column. The zones are
 * given as the bits of the three columns and the lanes of the three rows. */
GB_INLINE uint32_t zones_touched(gb_lanes cells, const uint32_t bits[3], const uint32_t lanes[3])
{
    uint32_t zones = 0;
    GB_UNROLL
    for (int col = 0; col < 3; col++) {
        const uint32_t touched = lanes_nonzero(cells & bits[col]);
        GB_UNROLL
        for (int row = 0; row < 3; row++) {
            zones |= (uint32_t)((touched & lanes[row]) != 0) << (3 * col + row);
        }
    }
    return zones;
}

enum { INNER_LANES = ((1 << CORE_LANES) - 1) << 1, RIM_BITS = (1 << HALO_BITS) - 1 };

/* The tiles whose cores hold any of these cells of a window. */
GB_INLINE uint32_t cores_holding(gb_lanes cells)
{
    const uint32_t bits[3] = {RIM_BITS, WAVE_CORE_BITS, (uint32_t)RIM_BITS << (32 - HALO_BITS)};
    const uint32_t lanes[3] = {1, INNER_LANES, 1 << (GB_LANES - 1)};
    return zones_touched(cells, bits, lanes);
}

/* The tiles whose windows hold any of these cells that lie in the core. */
GB_INLINE uint32_t windows_holding(gb_lanes cells)
{
    const uint32_t bits[3] = {RIM_BITS << HALO_BITS, WAVE_CORE_BITS, RIM_BITS << CORE_WIDTH};
    const uint32_t lanes[3] = {1 << 1, INNER_LANES, 1 << CORE_LANES};
    return zones_touched(cells, bits, lanes);
}

/* Whether every open cell on the core's edge is visited. `window` is as in window_load_all. */
GB_INLINE bool edge_is_visited(const gb_lanes *window, const gb_lanes *open, int halves)
{
    const gb_lanes lane = lanes_counting();
    gb_lanes missing = {0};
    GB_UNROLL
    for (int i = 0; i < 2 * HALF; i++) {
        const int row = i % HALF;
        const int odd_columns = halves == 2 ? i / HALF : (i / HALF + row) % 2;
        gb_lanes edge = lanes_all(UINT32_C(1) << (odd_columns ? 31 - HALO_BITS : HALO_BITS));
        if (row == 0 || row == HALF - 1) {
            edge |= (gb_lanes)(lane == (row == 0 ? 1 : CORE_LANES)) & WAVE_CORE_BITS;
        }
        missing |= edge & open[odd_columns * HALF + row] & ~window[i];
    }
    return (lanes_nonzero(missing) & INNER_LANES) == 0;
}

#endif

/* Growing and flooding the bits of one tile, in registers. */
#ifndef GRIDBENCH_TUNED_FLOOD_TILE_H
#define GRIDBENCH_TUNED_FLOOD_TILE_H

#include "kernels/tuned/flood/layout.h"

/* The rows above and below those of vector i. Rows beyond the tile are empty. */
GB_INLINE gb_lanes rows_beside(const flood_bits *bits, int i)
{
    const gb_lanes above = i > 0 ? bits->rows[i - 1]
                                 : lanes_from_previous(bits->rows[TILE_VECTORS - 1]) &
                                       (gb_lanes)(lanes_counting() != 0);
    const gb_lanes below = i < TILE_VECTORS - 1 ? bits->rows[i + 1]
                                                : lanes_from_next(bits->rows[0]) &
                                                      (gb_lanes)(lanes_counting() != GB_LANES - 1);
    return above | below;
}

GB_INLINE flood_bits dilate(const flood_bits *bits)
{
    flood_bits grown;
    GB_UNROLL
    for (int i = 0; i < TILE_VECTORS; i++) {
        const gb_lanes row = bits->rows[i];
        grown.rows[i] = row | row << 1 | row >> 1 | rows_beside(bits, i);
    }
    return grown;
}

/* Spreads `visited` through the open cells until it stops. Eastwards, an addition's carry runs the
 * whole length of a stretch of open cells; westwards there is no such trick, so it takes a step and
 * then a double step. Each pass also goes down the vectors and up again, using what it has
 * found. */
GB_INLINE void flood_tile_bits(flood_bits *visited, const flood_bits *open)
{
    flood_bits passable;
    GB_UNROLL
    for (int i = 0; i < TILE_VECTORS; i++) {
        passable.rows[i] = open->rows[i] | visited->rows[i];
    }
    gb_lanes gained;
    do {
        const flood_bits before = *visited;
        gained = (gb_lanes){0};
        GB_UNROLL
        for (int i = 0; i < TILE_VECTORS; i++) {
            const gb_lanes ways = passable.rows[i];
            const gb_lanes row = visited->rows[i];
            const gb_lanes west = row | (row >> 1 & ways);
            visited->rows[i] = west | (((west >> 2 & ways >> 1) | ~(ways + row)) & ways);
        }
        GB_UNROLL
        for (int i = 0; i < TILE_VECTORS; i++) {
            visited->rows[i] |= rows_beside(visited, i) & passable.rows[i];
        }
        GB_UNROLL
        for (int i = TILE_VECTORS - 1; i >= 0; i--) {
            if (i < TILE_VECTORS - 1) {
                visited->rows[i] |= visited->rows[i + 1] & passable.rows[i];
            }
            gained |= visited->rows[i] ^ before.rows[i];
        }
    } while (lanes_nonzero(gained) != 0);
}

GB_INLINE bool is_full(const flood_bits *bits)
{
    gb_lanes all = bits->rows[0];
    GB_UNROLL
    for (int i = 1; i < TILE_VECTORS; i++) {
        all &= bits->rows[i];
    }
    return lanes_nonzero(~all) == 0;
}

#endif

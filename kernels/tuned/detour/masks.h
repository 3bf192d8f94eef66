/* What each move wastes, for all the cells of a block at once.
 *
 * On grid4, a move is free if it ends no further on than the target's row or column. On grid8 the
 * estimate is the longer of the two ways to go, so the diagonals through the target cut the plane
 * into four wedges, and in each the three moves that point at the target's side are free. */
#ifndef GRIDBENCH_TUNED_DETOUR_MASKS_H
#define GRIDBENCH_TUNED_DETOUR_MASKS_H

#include "kernels/tuned/detour/layout.h"

/* For each straight direction, the cells that a move that way may end on. */
typedef struct move_masks {
    block by[4];
} move_masks;

/* The target's row and column within a tile's block; usually far outside it. */
GB_INLINE gb_cell target_within(const detour *self, gb_position position)
{
    return (gb_cell){self->target.row - (int64_t)position.row * DETOUR_SIDE + 1,
                     self->target.col - (int64_t)position.col * DETOUR_SIDE + 1};
}

GB_INLINE int clamp_to(int64_t value, int lowest, int limit)
{
    return (int)gb_min(gb_max(value, lowest), limit);
}

GB_INLINE block columns_from(int64_t col)
{
    return (block){0} + (uint16_t)(UINT32_C(0xFFFF) << clamp_to(col, 0, BLOCK_SIDE));
}

GB_INLINE block rows_from(int64_t row)
{
    const block rows = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (block)(rows >= (uint16_t)clamp_to(row, 0, BLOCK_SIDE));
}

/* Any sixteen consecutive rows of one of these tables are a half-plane with a diagonal edge. */
#define SIXTEEN(bits)                                                                              \
    bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits, bits
static const uint16_t narrowing[3 * BLOCK_SIDE] = {
    SIXTEEN(0xFFFF), 0xFFFF, 0xFFFE, 0xFFFC, 0xFFF8, 0xFFF0, 0xFFE0, 0xFFC0, 0xFF80,
    0xFF00,          0xFE00, 0xFC00, 0xF800, 0xF000, 0xE000, 0xC000, 0x8000, SIXTEEN(0)};
static const uint16_t widening[3 * BLOCK_SIDE] = {
    SIXTEEN(0), 0x8000, 0xC000, 0xE000, 0xF000, 0xF800, 0xFC00, 0xFE00, 0xFF00,
    0xFF80,     0xFFC0, 0xFFE0, 0xFFF0, 0xFFF8, 0xFFFC, 0xFFFE, 0xFFFF, SIXTEEN(0xFFFF)};
#undef SIXTEEN

/* The cells where column - row is at least `lowest`. */
GB_INLINE block difference_from(int64_t lowest)
{
    block cells;
    memcpy(&cells, narrowing + clamp_to(lowest + BLOCK_SIDE, 0, 2 * BLOCK_SIDE), sizeof cells);
    return cells;
}

/* The cells where column + row is at least `lowest`. */
GB_INLINE block sum_from(int64_t lowest)
{
    block cells;
    memcpy(&cells, widening + clamp_to(2 * BLOCK_SIDE - 1 - lowest, 0, 2 * BLOCK_SIDE),
           sizeof cells);
    return cells;
}

/* The wedge from which each direction points at the target, widened by `slack` cells. */
GB_INLINE move_masks wedges(gb_cell target, int slack)
{
    const int64_t difference = target.col - target.row;
    const int64_t sum = target.col + target.row;
    const block north_east = difference_from(difference - slack);
    const block south_west = ~difference_from(difference + 1 + slack);
    const block south_east = sum_from(sum - slack);
    const block north_west = ~sum_from(sum + 1 + slack);
    return (move_masks){{[GB_NORTH] = south_west & south_east,
                         [GB_SOUTH] = north_west & north_east,
                         [GB_WEST] = north_east & south_east,
                         [GB_EAST] = north_west & south_west}};
}

/* The masks of the free moves of grid4, in a tile before, level with, or after the target's. */
typedef struct quadrants {
    move_masks by_side[3];
} quadrants;

GB_INLINE quadrants quadrants_around(gb_cell target)
{
    quadrants around;
    for (int side = 0; side < 3; side++) {
        const int64_t row = position_in_block(target).row + (1 - side) * DETOUR_SIDE;
        const int64_t col = position_in_block(target).col + (1 - side) * DETOUR_SIDE;
        around.by_side[side] = (move_masks){{[GB_NORTH] = rows_from(row),
                                             [GB_SOUTH] = ~rows_from(row + 1),
                                             [GB_WEST] = columns_from(col),
                                             [GB_EAST] = ~columns_from(col + 1)}};
    }
    return around;
}

GB_INLINE move_masks quadrant_of(const quadrants *around, gb_position target_tile,
                                 gb_position position)
{
    const move_masks *vertical =
        &around->by_side[(position.row >= target_tile.row) + (position.row > target_tile.row)];
    const move_masks *horizontal =
        &around->by_side[(position.col >= target_tile.col) + (position.col > target_tile.col)];
    return (move_masks){{vertical->by[GB_NORTH], vertical->by[GB_SOUTH], horizontal->by[GB_WEST],
                         horizontal->by[GB_EAST]}};
}

/* Where one move from `cells` can land. On grid8 a direction includes its two diagonals. */
GB_INLINE block move_once(block cells, const move_masks *allowed, bool diagonal)
{
    const block wide = diagonal ? block_wider(cells) : cells;
    const block tall = diagonal ? block_taller(cells) : cells;
    return (block_north(wide, 1) & allowed->by[GB_NORTH]) |
           (block_south(wide, 1) & allowed->by[GB_SOUTH]) |
           (block_west(tall) & allowed->by[GB_WEST]) | (block_east(tall) & allowed->by[GB_EAST]);
}

/* All that free moves reach from `cells` through `ways`. */
GB_INLINE block flood_freely(block cells, block ways, const move_masks *free_moves, bool diagonal)
{
    move_masks allowed;
    GB_UNROLL
    for (int move = 0; move < 4; move++) {
        allowed.by[move] = free_moves->by[move] & ways;
    }
    const block east = allowed.by[GB_EAST];
    const block two_west = allowed.by[GB_WEST] & block_west(allowed.by[GB_WEST]);
    const block two_north = allowed.by[GB_NORTH] & block_north(allowed.by[GB_NORTH], 1);
    const block two_south = allowed.by[GB_SOUTH] & block_south(allowed.by[GB_SOUTH], 1);
    for (;;) {
        /* An addition's carry floods any distance east. The other three ways take two steps at
         * once. */
        cells |= (~((cells & east) + east) & east) | (cells >> 2 & two_west);
        const block double_step =
            (block_north(cells, 2) & two_north) | (block_south(cells, 2) & two_south);
        const block next = (cells | double_step) | move_once(cells, &allowed, diagonal);
        if (!block_any(next ^ cells)) {
            return cells;
        }
        cells = next;
    }
}

/* Where a detour from a tile's `visited` cells lands. On grid4 that is anywhere new beside them. On
 * grid8, the moves that waste two are made a level later than the rest, from the `settled`
 * cells. */
GB_INLINE block detour_once(block visited, block settled, gb_cell target, bool diagonal)
{
    if (!diagonal) {
        return block_wider(visited) | block_taller(visited);
    }
    const move_masks within = wedges(target, 0);
    const move_masks near = wedges(target, 1);
    return move_once(visited, &near, true) | block_wider(block_taller(settled)) |
           (block_taller(visited) & (within.by[GB_WEST] | within.by[GB_EAST])) |
           (block_wider(visited) & (within.by[GB_NORTH] | within.by[GB_SOUTH]));
}

#endif

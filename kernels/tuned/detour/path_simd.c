/* Walking back from the target along detour search's levels.
 *
 * A cell's distance from the source follows from its level and its estimate. Most steps back undo a
 * free move, so they keep the level and lead away from the target: within a tile, those are taken
 * from one mask. Only the other steps look at every neighbour. */
#include "kernels/tuned/detour/layout.h"

/* A tile's visited cells whose level is `level`, modulo 4. */
GB_INLINE block cells_at_level(const detour *self, int64_t index, int64_t level)
{
    const detour_tile *tile = &self->tiles[index];
    const block *digits = self->levels[index].digits;
    return core_of(tile->seen & ~tile->unvisited) & (digits[0] ^ (uint16_t)((level & 1) - 1)) &
           (digits[1] ^ (uint16_t)((level >> 1 & 1) - 1));
}

/* The level that a cell has if it is `moves` from the source. */
GB_INLINE int64_t level_of(const detour *self, gb_cell cell, int64_t moves, int64_t source_estimate)
{
    return (moves + estimate_from(self, cell) - source_estimate) >> (self->diagonal ? 0 : 1);
}

/* Whether a cell beside one that is `moves + 1` from the source is `moves` from it. */
GB_INLINE bool is_at_distance(const detour *self, gb_cell cell, int64_t moves,
                              int64_t source_estimate)
{
    if (!gb_grid_contains(self->grid, cell.row, cell.col)) {
        return false;
    }
    const int64_t index = tile_index(self, tile_of(cell));
    const block cells = cells_at_level(self, index, level_of(self, cell, moves, source_estimate));
    return self->tiles[index].search == self->search &&
           bit_at(&cells, position_in_block(cell)) != 0;
}

/* Undoes free moves from the cell at `step` for as long as they stay in its tile, writing the cells
 * before it. Returns the earliest. `move` is left as a good guess at the step back from there. */
GB_INLINE gb_cell *undo_free_moves(const detour *self, gb_cell *step, int64_t level, int *move)
{
    gb_cell cell = *step;
    const int64_t down = self->target.row - cell.row;
    const int64_t across = self->target.col - cell.col;
    const int vertical = down >= 0 ? GB_NORTH : GB_SOUTH;
    const int horizontal = across >= 0 ? GB_WEST : GB_EAST;
    /* Two moves that each add one to the estimate, however often either is made. */
    *move = llabs(down) > llabs(across) ? vertical : horizontal;
    const gb_position first = gb_compass[*move];
    const gb_position second =
        self->diagonal ? (gb_position){gb_compass[vertical].row, gb_compass[horizontal].col}
                       : gb_compass[vertical + horizontal - *move];
    const block cells = cells_at_level(self, tile_index(self, tile_of(cell)), level);
    for (gb_position in_block = position_in_block(cell);; *--step = cell) {
        gb_position way = first;
        if (bit_at(&cells, (gb_position){in_block.row + first.row, in_block.col + first.col}) ==
            0) {
            way = second;
            if (bit_at(&cells, (gb_position){in_block.row + way.row, in_block.col + way.col}) ==
                0) {
                return step;
            }
        }
        in_block = (gb_position){in_block.row + way.row, in_block.col + way.col};
        cell = (gb_cell){cell.row + way.row, cell.col + way.col};
    }
}

void GB_SIMD(gb_detour_trace)(const detour *self, gb_cell source, gb_result *result)
{
    const int move_mask = self->diagonal ? 7 : 3;
    const int64_t source_estimate = estimate_from(self, source);
    gb_cell *const path = result->path;
    gb_cell *step = path + result->distance;
    result->path_length = result->distance + 1;
    *step = self->target;
    for (;; step--) {
        int move = 0;
        step =
            undo_free_moves(self, step, level_of(self, *step, step - path, source_estimate), &move);
        if (step == path) {
            return;
        }
        while (
            !is_at_distance(self, gb_cell_beside(*step, move), step - path - 1, source_estimate)) {
            move = (move + 1) & move_mask;
        }
        step[-1] = gb_cell_beside(*step, move);
    }
}

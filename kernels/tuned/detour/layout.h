/* How detour search lays out the grid. A tile owns the 14x14 cells in the middle of its block. The
 * rim stands for its neighbours' nearest cells, so a move out of the tile, even a diagonal one, is
 * made like any other, and what lands on the rim is then handed over, once. */
#ifndef GRIDBENCH_TUNED_DETOUR_LAYOUT_H
#define GRIDBENCH_TUNED_DETOUR_LAYOUT_H

#include "kernels/tuned/common/list.h"
#include "kernels/tuned/detour/block.h"
#include "kernels/tuned/detour/detour.h"

enum { SIDE = BLOCK_SIDE - 2, CORE_BITS = 0x7FFE, NOT_DUE = -1 };

/* An open cell is `unvisited` until it is flooded, and `seen` from when a move lands on it. One
 * that is both is *pending*; a wall is neither. Nothing is reset between searches: a tile is wiped
 * when a search first meets it, so a search costs only what it touches. */
typedef struct detour_tile {
    block unvisited, seen;
    uint64_t search; /* the last one to meet it */
    int64_t due;     /* the level that starts with a detour from it, or NOT_DUE */
    bool stacked;    /* it has been put on the stack since this level started */
} detour_tile;

/* A path needs each cell's level modulo 4, since neighbours are at most two levels apart. */
typedef struct detour_levels {
    block digits[2];
} detour_levels;

typedef struct detour {
    const gb_setup *setup;
    const gb_grid *grid;
    bool diagonal;  /* grid8 */
    int64_t stride; /* tiles from one row to the next */
    detour_tile *tiles;
    block *settled;        /* grid8: a tile's visited cells when the level before last ended */
    detour_levels *levels; /* paths */
    gb_list stack;         /* tiles to visit in this level */
    gb_list due;           /* those that the next level starts with */

    /* The search in progress. */
    uint64_t search;
    gb_cell target;
    int64_t level, reached;
} detour;

GB_INLINE block core_of(block cells)
{
    const block core = {0,         CORE_BITS, CORE_BITS, CORE_BITS, CORE_BITS, CORE_BITS,
                        CORE_BITS, CORE_BITS, CORE_BITS, CORE_BITS, CORE_BITS, CORE_BITS,
                        CORE_BITS, CORE_BITS, CORE_BITS, 0};
    return cells & core;
}

GB_INLINE gb_place place_of(gb_cell cell)
{
    return (gb_place){(int32_t)((uint64_t)cell.row / SIDE), (int32_t)((uint64_t)cell.col / SIDE)};
}

GB_INLINE int64_t index_of(const detour *self, gb_place place)
{
    return place.row * self->stride + place.col;
}

/* Where a cell lies in its tile's block. */
GB_INLINE gb_place spot_of(gb_cell cell)
{
    return (gb_place){(int32_t)((uint64_t)cell.row % SIDE) + 1,
                      (int32_t)((uint64_t)cell.col % SIDE) + 1};
}

GB_INLINE uint32_t bit_at(const block *cells, gb_place spot)
{
    return (uint32_t)(*cells)[spot.row] >> spot.col & 1;
}

GB_INLINE bool is_visited(const detour *self, int64_t index, gb_place spot)
{
    const detour_tile *tile = &self->tiles[index];
    return tile->search == self->search &&
           bit_at(&tile->seen, spot) > bit_at(&tile->unvisited, spot);
}

GB_INLINE int64_t estimate_from(const detour *self, gb_cell cell)
{
    const int64_t down = llabs(self->target.row - cell.row);
    const int64_t across = llabs(self->target.col - cell.col);
    return self->diagonal ? gb_max(down, across) : down + across;
}

/* After `trial` visits a run must have got as far as `level`, and must look like finishing within
 * `most`. */
typedef struct detour_budget {
    int64_t trial, level, most;
} detour_budget;

typedef enum detour_outcome {
    DETOUR_DONE,
    DETOUR_BEHIND,  /* it had not got to the level */
    DETOUR_GAVE_UP, /* it did not look like finishing */
    DETOUR_NO_MEMORY
} detour_outcome;

/* The part of `most` visits that the run in progress may use before it is looked at again. */
int64_t GB_SIMD(gb_detour_visits_earned)(const detour *self, gb_cell source, int64_t most);

/* Searches between two open cells, from whichever seems the better, and sets `start` to that. */
detour_outcome GB_SIMD(gb_detour_run_from_better_end)(detour *self, gb_cell source, gb_cell target,
                                                      int64_t most_visits, gb_cell *start);

/* Starts afresh, and runs levels between two open cells until the target is visited or nothing is
 * left. `self->level` is where it stopped. */
detour_outcome GB_SIMD(gb_detour_run)(detour *self, gb_cell source, gb_cell target,
                                      detour_budget budget);

/* Fills in the route from `source` to a target that was reached at `result->distance`. */
void GB_SIMD(gb_detour_trace)(const detour *self, gb_cell source, gb_result *result);

#endif

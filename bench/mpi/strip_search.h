/* The search within one strip and its halos. It knows nothing of ranks. */
#ifndef GRIDBENCH_BENCH_MPI_STRIP_SEARCH_H
#define GRIDBENCH_BENCH_MPI_STRIP_SEARCH_H

#include "bench/mpi/exchange.h"
#include "bench/mpi/strips.h"
#include "kernels/support/bfs.h"

/* The nodes of some whole rows. */
typedef struct gb_node_range {
    gb_node first, count;
} gb_node_range;

/* Where a strip meets the next one up or down. */
typedef struct gb_boundary {
    gb_node origin;     /* both strips number the nodes that they exchange from this place */
    gb_node_range edge; /* our own rows that are the neighbour's halo; none at the grid's end */
    uint32_t neighbour; /* that strip's index on its rank */
} gb_boundary;

typedef struct gb_strip_search {
    const gb_strip *strip;
    gb_setup setup;
    gb_marks marks;
    int32_t *field; /* for all of the strip's grid; in a halo it is only scratch */
    gb_node_range own;
    gb_boundary boundaries[GB_DIRECTION_COUNT];
    gb_words frontier; /* between supersteps: the whole of the last level, halos included */
} gb_strip_search;

/* What all the strips of a rank share. */
typedef struct gb_workspace {
    gb_words spare; /* holds every other level */
    gb_exchange exchange;
    int64_t work;    /* nodes expanded */
    int64_t reached; /* those of them that were not in a halo */
} gb_workspace;

/* For the rank's strip `index`. `self` is zeroed, and may not move. False if memory ran out. */
bool gb_strip_search_prepare(gb_strip_search *self, const gb_local_strips *local, int64_t index,
                             gb_problem problem, gb_allocator *allocator, int32_t *field);

/* Forgets the last search. */
void gb_strip_search_reset(gb_strip_search *self);

/* Puts a source on the frontier, unless it is a wall, a repeat, or beyond the halos. */
void gb_strip_search_add_source(gb_strip_search *self, gb_cell source);

/* One superstep: expands `halo` levels, of which the frontier is `level`. Adds an update to the
 * outgoing message for each neighbour that needs one, and leaves only our own nodes on the
 * frontier. */
void gb_strip_search_advance(gb_strip_search *self, int32_t level, int32_t halo,
                             gb_workspace *workspace);

/* The index of the strip that an update is for. */
uint32_t gb_update_destination(const uint32_t *update);

/* Brings a halo up to date from an update that travelled in `direction`. Returns the update's
 * length in words. */
size_t gb_strip_search_receive(gb_strip_search *self, const uint32_t *update,
                               gb_direction direction);

#endif

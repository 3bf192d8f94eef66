/* How a grid is cut into strips of whole rows, and the strips that one rank holds.
 *
 * Strip s belongs to rank s % ranks. With this cyclic layout every rank has part of any long
 * frontier; with one block each, a search from a corner would leave most of them waiting. A rank
 * also holds a halo: copies of the rows just above and below each of its strips. */
#ifndef GRIDBENCH_BENCH_MPI_STRIPS_H
#define GRIDBENCH_BENCH_MPI_STRIPS_H

#include <gridbench/spec.h>

#include "bench/mpi/ring.h"
#include "bench/workload/workload.h"

typedef struct gb_striping {
    int64_t rows, cols;
    int64_t strip_rows;  /* of every strip but the last, which may have fewer */
    int64_t strip_count; /* may be less than the ranks */
    int32_t halo;        /* rows; at most strip_rows, so that a halo lies within one neighbour */
} gb_striping;

/* Takes the options `strip` and `halo` from the kernel's spec, and chooses those that it lacks.
 * Errors: GB_INVALID (an option), GB_TOO_LARGE (a strip would outgrow its 32-bit indices). */
gb_status gb_striping_choose(int64_t rows, int64_t cols, int ranks, const gb_spec *kernel,
                             gb_striping *layout, gb_error *error);

/* Rows are counted on the whole grid. */
typedef struct gb_strip {
    int64_t first_row, end_row; /* its own rows */
    int64_t top_row;            /* the first row of `grid` */
    gb_grid grid;               /* its own rows, with as much halo as the whole grid has there */
} gb_strip;

/* One rank's strips, from the top: strips[i] is strip number rank + i * size. */
typedef struct gb_local_strips {
    gb_ring ring;
    gb_striping layout;
    gb_strip *strips;
    int64_t count;
} gb_local_strips;

/* What a search delivers on one rank: all that its verifier is shown of it. */
typedef struct gb_local_result {
    /* For each strip, the distances of its own rows: row-major, GB_NO_ROUTE where there is none.
     * After a `pair` only those up to `distance` need be there; they are its proof. */
    int32_t **fields;
    int64_t distance; /* of the target, for a `field` too; the same on every rank */
    int64_t reached;  /* the cells of this rank's own rows that were labelled */
} gb_local_result;

/* Works out the shapes of this rank's strips. They have no cells until gb_local_strips_fill. */
gb_local_strips gb_local_strips_assign(const gb_ring *ring, const gb_striping *layout);

/* The cells of all the rank's strips, halos included. */
int64_t gb_local_strips_cells(const gb_local_strips *local);

/* Generates or reads the rank's own rows, and keeps no others.
 * Errors: GB_NO_MEMORY, and those of gb_grid_spec_parse and gb_load_bands. */
gb_status gb_local_strips_fill(gb_local_strips *local, const gb_workload_grid *origin,
                               gb_error *error);

/* The index in `strips` of the strip that owns a row, or -1 if another rank has it. */
int64_t gb_local_strips_find_row(const gb_local_strips *local, int64_t row);

/* Safe on a zeroed struct. */
void gb_local_strips_free(gb_local_strips *local);

#endif

/* The search within one strip and its halos. It knows nothing of ranks. */
#ifndef GRIDBENCH_BENCH_MPI_FRONT_H
#define GRIDBENCH_BENCH_MPI_FRONT_H

#include "bench/mpi/mail.h"
#include "bench/mpi/strips.h"
#include "kernels/support/bfs.h"

/* The nodes of some whole rows. */
typedef struct gb_node_range {
    gb_node first, count;
} gb_node_range;

/* Where a strip meets the next one up or down. */
typedef struct gb_seam {
    gb_node origin;     /* both strips number the nodes that they exchange from this place */
    gb_node_range edge; /* our own rows that are the neighbour's halo; none at the grid's end */
    uint32_t neighbour; /* that strip's index in its rank's share */
} gb_seam;

typedef struct gb_front {
    const gb_strip *strip;
    gb_setup setup;
    gb_marks marks;
    int32_t *field; /* for all of the strip's grid; in a halo it is only scratch */
    gb_node_range own;
    gb_seam seams[GB_DIRECTION_COUNT];
    gb_words frontier; /* between rounds: exactly the nodes, halos included, of the level reached */
} gb_front;

/* What all the fronts of a rank share. */
typedef struct gb_workspace {
    gb_words spare; /* holds every other level */
    gb_mail mail;
    int64_t work;    /* nodes expanded */
    int64_t reached; /* those of them that were not in a halo */
} gb_workspace;

/* For strip `index` of the share. `front` is zeroed, and may not move. False if memory ran out. */
bool gb_front_prepare(gb_front *front, const gb_share *share, int64_t index, gb_problem problem,
                      gb_allocator *allocator, int32_t *field);

/* Forgets the last search. */
void gb_front_reset(gb_front *front);

/* Puts a source on the frontier, unless it is a wall, a repeat, or beyond the halos. */
void gb_front_add_source(gb_front *front, gb_cell source);

/* One round: expands `halo` levels, of which the frontier is `level`. Adds a parcel to the outgoing
 * mail for each neighbour that needs one, and leaves only our own nodes on the frontier. */
void gb_front_advance(gb_front *front, int32_t level, int32_t halo, gb_workspace *workspace);

/* The index of the strip that a parcel is for. */
uint32_t gb_parcel_addressee(const uint32_t *parcel);

/* Brings a halo up to date from a parcel that travelled in `direction`. Returns the parcel's length
 * in words. */
size_t gb_front_receive(gb_front *front, const uint32_t *parcel, gb_direction direction);

#endif

/* The ranks of one run. A function marked "collective" must be called by every rank, and gives them
 * all the same status. MPI's own failures end the run, which is its default, so none is checked. */
#ifndef GRIDBENCH_BENCH_MPI_RING_H
#define GRIDBENCH_BENCH_MPI_RING_H

#include <mpi.h>
#include <stdint.h>

#include <gridbench/status.h>

/* The ranks stand in a ring, so with one or two of them `above` and `below` are the same. */
typedef struct gb_ring {
    int rank, size;
    int above, below; /* the owners of the strips that lie above and below ours */
} gb_ring;

gb_ring gb_ring_world(void);

/* Collective. GB_OK if every rank passes GB_OK; otherwise the status and the error of the first
 * rank that does not. `error` may not be NULL. */
gb_status gb_ring_agree(const gb_ring *ring, gb_status status, gb_error *error);

/* Collective. */
int64_t gb_ring_sum(int64_t value);
int64_t gb_ring_max(int64_t value);

#endif

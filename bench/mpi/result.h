/* What a distributed search delivers on one rank: all that its verifier is shown of it. */
#ifndef GRIDBENCH_BENCH_MPI_RESULT_H
#define GRIDBENCH_BENCH_MPI_RESULT_H

#include <stdint.h>

typedef struct gb_local_result {
    /* For each of the rank's strips, the distances of its own rows: row-major, GB_NO_ROUTE where
     * there is none. After a `pair` only those up to `distance` need be there; they are its proof.
     */
    int32_t **fields;
    int64_t distance; /* of the target, for a `field` too; the same on every rank */
    int64_t reached;  /* the cells of this rank's own rows that were labelled */
} gb_local_result;

#endif

/* The distributed verifier. It shares no code with the search, trusts none of its halos, and never
 * gathers the field in one place. */
#ifndef GRIDBENCH_BENCH_MPI_VERIFY_H
#define GRIDBENCH_BENCH_MPI_VERIFY_H

#include "bench/mpi/strips.h"

/* Overwrites a result with values that no answer has. */
void gb_local_strips_poison(const gb_local_strips *local, gb_local_result *result);

/* Collective. Checks a `field` or a `pair` of `grid4` or `grid8`, in one pass over the rank's rows.
 * Errors: GB_WRONG, saying where and what was expected; GB_NO_MEMORY. */
gb_status gb_local_strips_verify(const gb_local_strips *local, gb_problem problem, gb_query query,
                                 const gb_request *request, const gb_local_result *result,
                                 gb_error *error);

#endif

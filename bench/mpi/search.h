/* `mpi-bfs`: breadth-first search on strips that are spread over the ranks. */
#ifndef GRIDBENCH_BENCH_MPI_SEARCH_H
#define GRIDBENCH_BENCH_MPI_SEARCH_H

#include "bench/mpi/strips.h"

typedef struct gb_search gb_search;

/* What the last search cost this rank. These counts do not depend on timing. */
typedef struct gb_search_cost {
    int64_t messages, message_bytes; /* sent to its neighbours */
    int64_t work;                    /* cells expanded, those of halos included */
    int64_t critical_work;           /* the busiest rank's work, summed over the polls */
} gb_search_cost;

/* About the memory that a search will take on this rank. Reads only the strips' shapes. */
uint64_t gb_search_estimate_bytes(const gb_local_strips *local);

/* The `prepare` of this kernel, for `grid4` or `grid8`. The strips must outlive the search.
 * Errors: GB_NO_MEMORY. */
gb_status gb_search_create(const gb_local_strips *local, gb_problem problem, gb_search **search,
                           gb_error *error);

/* Collective. Runs a `field` or a `pair`, whose endpoints must be on the grid, the target too.
 * Errors: GB_TOO_LARGE (a distance would pass 32 bits). */
gb_status gb_search_run(gb_search *search, gb_query query, const gb_request *request,
                        gb_error *error);

/* The pointer is the same for the search's whole life. */
gb_local_result *gb_search_result(gb_search *search);

gb_search_cost gb_search_last_cost(const gb_search *search);

/* This rank's memory for state and output, so far. */
uint64_t gb_search_bytes(const gb_search *search);

/* Accepts NULL. */
void gb_search_destroy(gb_search *search);

#endif

/* From a planned case to its workload. */
#ifndef GRIDBENCH_BENCH_WORKLOAD_BUILDER_H
#define GRIDBENCH_BENCH_WORKLOAD_BUILDER_H

#include "bench/plan/plan.h"
#include "bench/workload/workload.h"

/* Makes the grids, chooses the questions and answers them.
 * Errors: GB_NO_MEMORY, GB_TOO_LARGE and GB_UNSUPPORTED, which concern only this case; GB_INVALID
 * (a file has changed) and GB_SYSTEM. */
gb_status gb_workload_build(const gb_planned_case *planned, gb_workload **workload,
                            gb_error *error);

/* For a case whose `ranks_make_grid`: a workload with no cells and no answers, from the seed in
 * `facts`. */
gb_workload *gb_workload_for_ranks(const gb_planned_case *planned, gb_grid_facts facts);

/* For such a workload whose corners proved not to be joined: moves `facts` on to the next seed, or
 * after the last one back to the first, labelled disconnected. False if they had that label. */
bool gb_try_next_seed(const gb_planned_case *planned, gb_grid_facts *facts);

#endif

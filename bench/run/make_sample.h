/* From a worker's result to a sample in the results folder. */
#ifndef GRIDBENCH_BENCH_RUN_MAKE_SAMPLE_H
#define GRIDBENCH_BENCH_RUN_MAKE_SAMPLE_H

#include "bench/plan/plan.h"
#include "bench/record/store.h"
#include "bench/worker/job_result.h"
#include "bench/workload/workload.h"

/* Appends one round of one row. `workload` is the case's own, or NULL if it has not been made.
 * Errors: those of gb_store_append. */
gb_status gb_store_round(gb_store *store, const char *machine, const gb_planned_case *planned,
                         const gb_planned_row *row, int32_t round, const gb_workload *workload,
                         const gb_job_result *result, gb_error *error);

#endif

/* One round of one row, in any kind of worker: prepare, check, time, check again. */
#ifndef GRIDBENCH_BENCH_WORKER_MEASURE_H
#define GRIDBENCH_BENCH_WORKER_MEASURE_H

#include "bench/worker/harness.h"
#include "bench/worker/job.h"
#include "bench/worker/job_result.h"

/* There is a subject for each of the job's grids. Fills a new result, but for `peak_bytes`. How
 * often a subject is called depends on the clock, so only one rank of a distributed kernel may run
 * this. Errors: the subjects'. */
gb_status gb_measure(const gb_job *job, gb_subject *const *subjects, gb_watchdog *watchdog,
                     gb_job_result *result, gb_error *error);

#endif

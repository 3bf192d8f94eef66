/* The process in which one round of one row runs. */
#ifndef GRIDBENCH_BENCH_WORKER_WORKER_H
#define GRIDBENCH_BENCH_WORKER_WORKER_H

/* Does the job, writes the result, and returns the exit status that job_result.h describes. */
int gb_worker_main(const char *job_path, const char *result_path);

#endif

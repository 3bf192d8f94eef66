/* The timing loop: Google Benchmark, behind a function that C can call. */
#ifndef GRIDBENCH_BENCH_WORKER_TIMING_LOOP_H
#define GRIDBENCH_BENCH_WORKER_TIMING_LOOP_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One iteration. Returning false abandons the loop. */
typedef bool gb_timed_body(void *context);

/* Calls `body` exactly `iterations` times, with no calibration passes, so that the ranks of a
 * distributed kernel stay in step. Gives the wall-clock nanoseconds of all the calls together, or
 * a negative number if `body` gave up. Prints nothing, and ignores BENCHMARK_* variables as long as
 * the process was started without them. */
double gb_time_loop(gb_timed_body *body, void *context, int64_t iterations);

#ifdef __cplusplus
}
#endif

#endif

/* Holding a worker to the limits of its job. */
#include "bench/worker/job_limits.h"

#include "bench/support/bytes.h"
#include "bench/support/clock.h"
#include "bench/support/format.h"
#include "bench/worker/job_result.h"

/* What the process may take beside its kernel: libraries, and the stacks of threads. */
#define OWN_BYTES (UINT64_C(64) << 20)

static int write_overrun(void *context, gb_outcome outcome)
{
    const gb_job_limits *self = context;
    g_autoptr(gb_job_result) result = gb_job_result_new();
    if (outcome == GB_OUTCOME_TIMEOUT) {
        gb_job_result_fail(result, outcome, "one call took more than %s; raise --timeout",
                           gb_format_duration(self->limits.seconds * GB_NS_PER_SECOND).text);
    } else {
        gb_job_result_fail(result, outcome, "it took more than %s; raise --max-memory",
                           gb_format_bytes(self->limits.bytes).text);
    }
    return gb_job_result_write(result, self->result_path, NULL) == GB_OK ? 0
                                                                         : GB_WORKER_EXIT_UNABLE;
}

gb_watchdog *gb_watch_job(const gb_job *job, bool watch_memory, const char *result_path,
                          gb_job_limits *limits)
{
    *limits = (gb_job_limits){
        {.seconds = gb_arguments_number(job->flags, "timeout"),
         .bytes = watch_memory && job->max_bytes > 0 ? gb_add_bytes(job->max_bytes, OWN_BYTES) : 0},
        result_path};
    return gb_watchdog_start(limits->limits, write_overrun, limits);
}

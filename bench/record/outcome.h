/* How a run of a kernel ended, in a sweep, a check or a solve. Files call this its "status". */
#ifndef GRIDBENCH_BENCH_RECORD_OUTCOME_H
#define GRIDBENCH_BENCH_RECORD_OUTCOME_H

#include <gridbench/status.h>

/* The failures are in order of gravity. */
typedef enum gb_outcome {
    GB_OUTCOME_OK,
    GB_OUTCOME_WRONG,
    GB_OUTCOME_CRASHED, /* a signal, a call of exit, or a returned error */
    GB_OUTCOME_TIMEOUT,
    GB_OUTCOME_OUT_OF_MEMORY,
    GB_OUTCOME_SKIPPED, /* it was not run, or it declined, from `prepare` or from `search` */
    GB_OUTCOME_COUNT
} gb_outcome;

/* "ok", "wrong", "crashed", "timeout", "out-of-memory", "skipped" and NULL. */
extern const char *const gb_outcome_names[GB_OUTCOME_COUNT + 1];

/* What it means that a kernel, or the check of its answer, gave this status. */
gb_outcome gb_outcome_of(gb_status status);

#endif

/* Checking a kernel on the numbered cases. It runs only in workers, so that a crash or a hang is
 * one more failure to shrink and explain. */
#ifndef GRIDBENCH_BENCH_CHECK_NUMBERED_H
#define GRIDBENCH_BENCH_CHECK_NUMBERED_H

#include "bench/check/check.h"

/* Runs the cases in order, until one fails. Errors: GB_SYSTEM. */
gb_status gb_check_numbered(const gb_check *check, gb_check_result *result, gb_error *error);

/* Replaces the case that failed, and its `failure`, with a small one that has the same outcome.
 * Returns false, and changes neither, if the case fails only after those before it. */
bool gb_check_shrink_failure(const gb_check *check, gb_check_case *check_case,
                             gb_check_result *failure);

#endif

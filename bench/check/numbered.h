/* Checking a kernel on the numbered cases. It runs only in workers, so that a crash or a hang is
 * one more failure to shrink and explain. */
#ifndef GRIDBENCH_BENCH_CHECK_NUMBERED_H
#define GRIDBENCH_BENCH_CHECK_NUMBERED_H

#include "bench/check/check.h"

typedef struct gb_numbered_result {
    gb_check_result check;
    int64_t number;           /* of the last case that was begun */
    int64_t passed, declined; /* cases */
} gb_numbered_result;

/* Runs the cases from `first` to `last`, until one fails. Errors: GB_SYSTEM. */
gb_status gb_check_numbered(const gb_check *check, int64_t first, int64_t last,
                            gb_numbered_result *result, gb_error *error);

/* Replaces a case, and its `failure`, with a small one that has the same outcome. If the case
 * passes in a new worker and is not `known_to_fail_alone`, it changes neither, and returns false.
 */
bool gb_check_shrink_failure(const gb_check *check, bool known_to_fail_alone,
                             gb_check_case *check_case, gb_check_result *failure);

#endif

/* The checks before a sweep that planning cannot make, since they run a kernel or need a launcher.
 */
#ifndef GRIDBENCH_BENCH_RUN_OPTION_CHECK_H
#define GRIDBENCH_BENCH_RUN_OPTION_CHECK_H

#include "bench/plan/plan.h"

/* Whether each kernel takes the values of its options and, unless this is a dry run, whether ranks
 * can be started. Any other trouble is left for the sweep to find, where it costs one row.
 * Errors: GB_INVALID, with the kernel's own message; GB_SYSTEM (gb_interrupted). */
gb_status gb_check_options(const gb_plan *plan, gb_error *error);

#endif

/* `sweep --dry-run`. */
#ifndef GRIDBENCH_BENCH_PLAN_DRY_RUN_H
#define GRIDBENCH_BENCH_PLAN_DRY_RUN_H

#include <stdio.h>

#include "bench/plan/plan.h"

/* Lists the cases of the plan's shard, with their kernels, memory and a guess of their time. */
void gb_print_plan(const gb_plan *plan, const char *folder, FILE *out);

#endif

/* From a preset to a plan. Planning reads every file and checks the user's input, but generates no
 * grid and runs no kernel. */
#ifndef GRIDBENCH_BENCH_PLAN_PLANNER_H
#define GRIDBENCH_BENCH_PLAN_PLANNER_H

#include "bench/plan/plan.h"
#include "bench/plan/preset.h"

/* The preset must outlive the plan, which is to be freed either way.
 * Errors: GB_INVALID, and those of reading files and plugins. */
gb_status gb_plan_make(const gb_preset *preset, gb_plan *plan, gb_error *error);

#endif

/* What a sweep says of itself in run.json, and the folder that follows from it. */
#ifndef GRIDBENCH_BENCH_PLAN_IDENTITY_H
#define GRIDBENCH_BENCH_PLAN_IDENTITY_H

#include "bench/plan/plan.h"
#include "bench/record/run_info.h"

/* The strings live as long as the plan; release the result's `plan` with json_decref. */
gb_run_info gb_describe_run(gb_plan *plan, const char *title, char *const *argv);

/* "results/quick-1a2b3c4d", for g_free. The same sweep by the same program on the same machine has
 * the same folder, and so is resumed; any other has another, and so is never refused. */
char *gb_default_folder(const gb_run_info *run);

#endif

/* The code that a sweep times: this program, the plugins, and the old side of --against. */
#ifndef GRIDBENCH_BENCH_PLAN_PROGRAMS_H
#define GRIDBENCH_BENCH_PLAN_PROGRAMS_H

#include "bench/plan/plan.h"

/* Fills the plan's `programs` and `catalogs`. Errors: GB_INVALID, GB_SYSTEM. */
gb_status gb_plan_programs(gb_plan *plan, gb_error *error);

/* The kernel of that name in the plugin that --against names, or NULL. */
const gb_catalog_entry *gb_old_plugin_entry(const gb_plan *plan, const char *name);

#endif

/* From a value of --endpoints to the kind, number and name of a case's queries. */
#ifndef GRIDBENCH_BENCH_PLAN_ENDPOINTS_H
#define GRIDBENCH_BENCH_PLAN_ENDPOINTS_H

#include "bench/plan/plan.h"

/* For a case whose problem, query, grid and size are set. `text` is NULL for the default.
 * Errors: GB_INVALID, and those of scenarios. */
gb_status gb_plan_endpoints(gb_plan *plan, const gb_arguments *flags, const char *text,
                            gb_planned_case *planned, gb_error *error);

#endif

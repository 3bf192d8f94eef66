/* The grids and endpoints of a plan's cases. */
#ifndef GRIDBENCH_BENCH_SWEEP_PLAN_GRIDS_H
#define GRIDBENCH_BENCH_SWEEP_PLAN_GRIDS_H

#include "bench/sweep/plan.h"

typedef struct gb_grid_sources {
    gb_grid_source *items;
    size_t count;
} gb_grid_sources;

/* Adds what one value of --grid stands for: a grid spec, a file, or each map of a folder. A file is
 * read for `problem`, hashed and described to the user. Errors: those of grid_specs and files. */
gb_status gb_plan_grid(gb_plan *plan, const gb_selection *selection, const char *text,
                       gb_problem problem, gb_grid_sources *sources, gb_error *error);

/* Settles the endpoints of a case whose problem, query, grid and shape are set. `text` is one value
 * of --endpoints, or NULL for the default. Errors: GB_INVALID, and those of scenarios. */
gb_status gb_plan_endpoints(gb_plan *plan, const gb_selection *selection, const char *text,
                            gb_planned_case *planned, gb_error *error);

#endif

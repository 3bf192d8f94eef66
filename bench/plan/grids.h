/* From a value of --grid to the grids of a plan. */
#ifndef GRIDBENCH_BENCH_PLAN_GRIDS_H
#define GRIDBENCH_BENCH_PLAN_GRIDS_H

#include "bench/plan/plan.h"

/* Adds to an array of gb_planned_grid what `text` stands for: a generator, a file, or each map of a
 * folder. A file is read with `options`, hashed and described to the user.
 * Errors: those of grid specs and files. */
gb_status gb_plan_grids(gb_plan *plan, const char *text, const gb_load_options *options,
                        GArray *grids, gb_error *error);

#endif

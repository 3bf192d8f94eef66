/* A grid in miniature, for the report. */
#ifndef GRIDBENCH_BENCH_WORKLOAD_THUMBNAIL_H
#define GRIDBENCH_BENCH_WORKLOAD_THUMBNAIL_H

#include <gridbench/problem.h>

/* The `thumbnail` of gb_grid_facts, for g_free. It looks at a bounded number of cells. */
char *gb_thumbnail_of(const gb_grid *grid, gb_problem problem);

#endif

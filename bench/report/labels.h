/* How rows and cases are named for people, in tables, plots and sentences alike. Each label takes
 * in the labels of its axes, so an axis that is added later shows everywhere. A `char *` is for
 * g_free. */
#ifndef GRIDBENCH_BENCH_REPORT_LABELS_H
#define GRIDBENCH_BENCH_REPORT_LABELS_H

#include "bench/analysis/summary.h"
#include "bench/support/format.h"

/* "bitwave (2 threads, avx2)". */
char *gb_row_label(const gb_row *row);

/* "grid4 field": the axes in GB_WORK_AXES. */
char *gb_work_label(const gb_key *key);

/* "grid4 field", then each of `grid` and `size` that is not NULL, then the endpoints and the other
 * axes of the case. Plots are grouped by it, so none mixes different work by accident. */
char *gb_subject_label(const gb_case *within, const char *grid, const char *size);

/* "grid4 field, random:walls=0.2, 316x316, corners". */
char *gb_case_label(const gb_case *within);

/* The same for all the sizes of the case's series. */
char *gb_series_label(const gb_case *within);

/* "316x316", or for a lock "10,000 codes". */
gb_label gb_size_label(const gb_case *within);

/* The shape that its series keeps, or NULL for the usual one: a square, or a lock's one row. */
const char *gb_shape_label(const gb_case *within);

/* "" if the problem has none. */
const char *gb_endpoints_label(const gb_case *within);

#endif

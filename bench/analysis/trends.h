/* What several cases say together: growth with size, crossings, and mean speed-ups. A "kernel" here
 * is the rows that agree in GB_KERNEL_AXES. The summary must outlive all that is found. */
#ifndef GRIDBENCH_BENCH_ANALYSIS_TRENDS_H
#define GRIDBENCH_BENCH_ANALYSIS_TRENDS_H

#include "bench/analysis/summary.h"

/* Time grows as cells^exponent. */
typedef struct gb_growth {
    const gb_row *row; /* the kernel's, at its largest size */
    size_t sizes;
    gb_estimate exponent;
} gb_growth;

/* A new array of gb_growth, with one for each kernel that is `ok` at two sizes or more. */
GArray *gb_find_growths(const gb_series *series);

/* `before` is clearly faster at a smaller size, and `after` at a larger one. */
typedef struct gb_crossing {
    const gb_row *before;
    const gb_row *after;
    gb_estimate cells; /* interpolated, between those two sizes */
} gb_crossing;

/* A new array of gb_crossing. */
GArray *gb_find_crossings(const gb_series *series);

/* An exact kernel's geometric mean speed-up over the baseline, across a group of cases. */
typedef struct gb_mean_speedup {
    const gb_row *row; /* one of the kernel's rows */
    size_t cases;      /* in which it and the baseline are `ok` */
    size_t wins;       /* in which it has the first place */
    gb_estimate speedup;
    int32_t place; /* shared by ties; 0 if it lacks some case, so that its mean is not comparable */
    bool tied;
} gb_mean_speedup;

/* It takes in the connected cases that agree in GB_WORK_AXES and have a baseline, if there are
 * several: either all the maps read from files, or all the generated grids. The second kind exists
 * only if the kernels that ran in all its cases have most of the wins. */
typedef struct gb_mean_ranking {
    const gb_row *baseline; /* in one of the cases, whose key gives the work */
    bool maps;
    size_t case_count;
    gb_mean_speedup *means; /* fastest first, and those without a place last */
    size_t mean_count;
} gb_mean_ranking;

/* A new array of gb_mean_ranking, which frees their means with itself. */
GArray *gb_find_mean_rankings(const gb_summary *summary);

/* The one for this case's work and kind of grid, or NULL. */
const gb_mean_ranking *gb_mean_ranking_of(const GArray *rankings, const gb_case *within);

#endif

/* The statistics of the regression gate: how much a row's time changed, and how sure that is.
 * docs/comparing.md gives the reasons. All numbers are natural logarithms of times. */
#ifndef GRIDBENCH_BENCH_ANALYSIS_CONTRAST_H
#define GRIDBENCH_BENCH_ANALYSIS_CONTRAST_H

#include "bench/analysis/row.h"

typedef struct gb_contrast {
    double change;   /* new less old, without the drift */
    double drift;    /* the change of the reference; NaN if there is none */
    double variance; /* of `change`, as far as the rounds show it */
    double degrees;  /* of freedom of that variance */
    double unseen;   /* the variance that the rounds cannot show */
    double margin;   /* set by gb_bound_contrasts */
} gb_contrast;

/* Between two runs. Each reference was timed in the same rounds as its row; both are NULL if there
 * is none. False, and no contrast, if there are too few rounds. */
bool gb_contrast_runs(const gb_row *old_row, const gb_row *old_reference, const gb_row *new_row,
                      const gb_row *new_reference, gb_contrast *contrast);

/* Between two rows that were timed in the same rounds. False as above. */
bool gb_contrast_sides(const gb_row *old_row, const gb_row *new_row, gb_contrast *contrast);

/* Sets margins within which all the true changes lie together, 95% of the time. */
void gb_bound_contrasts(const GPtrArray *contrasts);

#endif

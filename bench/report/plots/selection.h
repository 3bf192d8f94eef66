/* Decides which plots a report has. */
#ifndef GRIDBENCH_BENCH_REPORT_PLOTS_SELECTION_H
#define GRIDBENCH_BENCH_REPORT_PLOTS_SELECTION_H

#include "bench/report/plots/figure.h"
#include "bench/report/report_data.h"

/* A new list of gb_figure, with every plot that the cases allow. It frees them with itself. */
GPtrArray *gb_select_plots(const gb_report_data *data);

/* Keeps an even spread of each kind's plots, within its limits, and returns how many it removed.
 * The last of a spread, which is the largest case, always stays. */
size_t gb_thin_plots(GPtrArray *figures);

#endif

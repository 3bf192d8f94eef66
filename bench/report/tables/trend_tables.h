/* The tables that span several cases, for people. Each is new, and has no rows if there is nothing
 * to say. */
#ifndef GRIDBENCH_BENCH_REPORT_TABLES_TREND_TABLES_H
#define GRIDBENCH_BENCH_REPORT_TABLES_TREND_TABLES_H

#include "bench/analysis/trends.h"
#include "bench/report/tables/table.h"

/* One line for each size of a series: the winner, its time and its speed-up. */
gb_table *gb_tabulate_winners(const gb_series *series);

gb_table *gb_tabulate_growths(const gb_series *series);
gb_table *gb_tabulate_crossings(const gb_series *series);
gb_table *gb_tabulate_means(const gb_mean_ranking *ranking);

#endif

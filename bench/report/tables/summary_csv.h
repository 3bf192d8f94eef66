/* The columns of summary.csv. */
#ifndef GRIDBENCH_BENCH_REPORT_TABLES_SUMMARY_CSV_H
#define GRIDBENCH_BENCH_REPORT_TABLES_SUMMARY_CSV_H

#include "bench/analysis/summary.h"
#include "bench/report/tables/table.h"

/* A new table with a row for each kernel in each case. Every axis and metric has a column. */
gb_table *gb_tabulate_summary(const gb_summary *summary);

#endif

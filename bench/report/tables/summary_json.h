/* A summary and its trends as the JSON that `compare DIR --format json` prints. */
#ifndef GRIDBENCH_BENCH_REPORT_TABLES_SUMMARY_JSON_H
#define GRIDBENCH_BENCH_REPORT_TABLES_SUMMARY_JSON_H

#include "bench/analysis/summary.h"

/* An object with the arrays "rows" (as in summary.csv), "growth", "crossings" and "means". */
json_t *gb_summary_to_json(const gb_summary *summary);

#endif

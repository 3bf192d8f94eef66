/* benchmark.json: a summary in the format of Google Benchmark, for its tools. */
#ifndef GRIDBENCH_BENCH_REPORT_TABLES_BENCHMARK_JSON_H
#define GRIDBENCH_BENCH_REPORT_TABLES_BENCHMARK_JSON_H

#include <stdio.h>

#include "bench/analysis/summary.h"
#include "bench/record/run_info.h"

void gb_write_benchmark_json(const gb_summary *summary, const gb_run_info *run, FILE *out);

#endif

/* The tables of single cases, for people. Each is new, and has no rows if there is nothing to say.
 */
#ifndef GRIDBENCH_BENCH_REPORT_TABLES_CASE_TABLES_H
#define GRIDBENCH_BENCH_REPORT_TABLES_CASE_TABLES_H

#include "bench/analysis/summary.h"
#include "bench/report/tables/table.h"

/* The ranking of one case: times, speed-ups, `prepare` and work. */
gb_table *gb_tabulate_case(const gb_case *within);

/* Memory, and what only some cases have: parallel speed-ups, slow queries, published lengths. */
gb_table *gb_tabulate_case_details(const gb_case *within);

/* Every row of these cases that is not `ok`, with its reason. */
gb_table *gb_tabulate_failures(const gb_case *cases, size_t count, bool name_cases);

/* A line for each kernel and way of failing, the gravest first. */
gb_table *gb_tabulate_failures_in_brief(const gb_summary *summary);

#endif

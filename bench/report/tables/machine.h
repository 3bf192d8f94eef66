/* Where and how a folder was measured. A merged folder answers for each of its parts. */
#ifndef GRIDBENCH_BENCH_REPORT_TABLES_MACHINE_H
#define GRIDBENCH_BENCH_REPORT_TABLES_MACHINE_H

#include "bench/record/results.h"
#include "bench/report/tables/table.h"

/* A new table with a line for each fact, which lists the values that the parts have. */
gb_table *gb_tabulate_machines(const gb_results *results);

/* A new list of the commands that made the folder. */
GPtrArray *gb_list_commands(const gb_run_info *run);

#endif

/* The answer, in plain sentences: which kernel wins where, and by how much. */
#ifndef GRIDBENCH_BENCH_REPORT_PAGES_FINDINGS_H
#define GRIDBENCH_BENCH_REPORT_PAGES_FINDINGS_H

#include "bench/report/report_data.h"

/* A new list of strings, with a finding for each series of sizes; or, where there are too many to
 * read, one for each problem and query. It is never empty. */
GPtrArray *gb_state_findings(const gb_report_folder *folder);

#endif

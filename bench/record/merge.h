/* Joining the shards of a sweep into one results folder. */
#ifndef GRIDBENCH_BENCH_RECORD_MERGE_H
#define GRIDBENCH_BENCH_RECORD_MERGE_H

#include "bench/record/store.h"

typedef struct gb_merge_findings {
    GPtrArray *warnings; /* repeated shards, torn lines, different programs */
    GString *missing;    /* the shards that no folder holds, as "2, 5-7" */
    size_t shard_count;  /* of the sweep; 1 if it was not split */
} gb_merge_findings;

/* Copies the samples of the folders into `out`, which is new, or an earlier merge of the same
 * sweep. Each shard is taken whole from one folder: the first that has it. On success `store` is
 * `out`, still locked. The findings are filled, and to be freed, either way.
 * Errors: those of gb_results_load and gb_store_open; GB_INVALID for different sweeps. */
gb_status gb_merge_folders(const GPtrArray *folders, const char *out, gb_store **store,
                           gb_merge_findings *findings, gb_error *error);

void gb_merge_findings_free(gb_merge_findings *findings);

#endif

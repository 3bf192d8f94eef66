/* Reading a results folder: the description of its run, and its samples. */
#ifndef GRIDBENCH_BENCH_RECORD_RESULTS_H
#define GRIDBENCH_BENCH_RECORD_RESULTS_H

#include "bench/record/run_info.h"
#include "bench/record/sample.h"

#define GB_RUN_FILE "run.json"
#define GB_SAMPLES_FILE "samples.jsonl"

/* Starts zeroed, or from gb_results_load. */
typedef struct gb_results {
    gb_run_info run;                 /* empty, with a NULL plan, if there is no run.json */
    const gb_sample *const *samples; /* in the order they were written; a sample never moves */
    size_t sample_count;
    int64_t whole_bytes; /* of samples.jsonl when it was loaded, without a torn last line */
    char note[512];      /* for the user if not "": a torn last line was dropped */
    struct gb_results_index *index; /* private */
} gb_results;

/* Reads a folder, without locking or changing it. samples.jsonl alone is enough. Linear time.
 * Errors: GB_INVALID (not a results folder, a damaged line, a newer format), GB_SYSTEM. */
gb_status gb_results_load(const char *folder, gb_results *results, gb_error *error);

/* The same, but a folder with no samples yet is an error too. */
gb_status gb_results_load_measured(const char *folder, gb_results *results, gb_error *error);

/* Adds a deep copy of a sample, in memory only.
 * Errors: GB_INVALID (it could not be read back, or its row already has that round). */
gb_status gb_results_add(gb_results *results, const gb_sample *sample, gb_error *error);

/* That round of that row, or NULL if it is not finished. Constant time. */
const gb_sample *gb_results_find(const gb_results *results, const gb_key *key, int32_t round);

/* The samples of the key's case, valid until the next sample is added. Constant time. */
const gb_sample *const *gb_results_of_case(const gb_results *results, const gb_key *key,
                                           size_t *count);

/* Leaves the results zeroed. */
void gb_results_free(gb_results *results);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gb_results, gb_results_free)

#endif

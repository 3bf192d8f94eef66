/* Checking kernels on a Moving AI scenario: their `octile` answers beside the published lengths.
 *
 * A kernel runs every combination of query kind, instruction set and thread count. Those of the
 * three that the user listed are crossed in full with every query. The combinations of the others
 * take the queries in turn, in order of length, so that each query is answered at least once and
 * each combination gets at least GB_QUERIES_PER_COMBINATION of them, or all that there are. */
#ifndef GRIDBENCH_BENCH_CHECK_SCENARIO_H
#define GRIDBENCH_BENCH_CHECK_SCENARIO_H

#include "bench/check/check.h"
#include "datasets/scenario.h"

enum { GB_QUERIES_PER_COMBINATION = 32 };

/* What is known of a query's length, which is kept from one kernel to the next. */
typedef struct gb_known_length {
    int64_t distance;
    enum { GB_LENGTH_UNKNOWN, GB_LENGTH_AS_PUBLISHED, GB_LENGTH_VERIFIED } basis;
} gb_known_length;

typedef struct gb_scenario_options {
    size_t most_queries;
    bool listed_queries, listed_isas, listed_threads;
} gb_scenario_options;

/* The caller sets the first two members, and zeroes the rest. */
typedef struct gb_scenario_check {
    const char *path;
    gb_scenario_options options;
    gb_scenario scenario;           /* the queries that are run */
    size_t total, blocked, off_map; /* those of the file */
    gb_known_length *known;         /* for each query, in shared memory */
} gb_scenario_check;

/* Reads the file, and chooses among its queries that fit the cases' grid. The struct is to be
 * closed either way. Errors: those of gb_scenario_load; GB_INVALID if no query fits. */
gb_status gb_scenario_check_open(gb_scenario_check *self, const gb_cases *cases, gb_error *error);
void gb_scenario_check_close(gb_scenario_check *self);

/* Runs one kernel in a worker, until a search fails. Errors: GB_SYSTEM. */
gb_status gb_check_scenario(const gb_check *check, const gb_scenario_check *scenario,
                            gb_check_result *result, gb_error *error);

#endif

/* What `check` prints about a kernel: its line, and after a failure how to reproduce it. */
#ifndef GRIDBENCH_BENCH_CLI_CHECK_PRINT_H
#define GRIDBENCH_BENCH_CLI_CHECK_PRINT_H

#include "bench/check/numbered.h"
#include "bench/check/scenario.h"
#include "bench/plugin/catalog.h"
#include "bench/support/flags.h"

/* One kernel's check, and how the user asked for it. */
typedef struct gb_named_check {
    gb_check check;
    const gb_kernel_choice *choice;
    const gb_arguments *arguments;
    const char *grid_path; /* NULL for generated cases */
} gb_named_check;

void gb_print_skipped(const gb_named_check *named, const char *reason);

void gb_print_numbered_pass(const gb_named_check *named, const gb_numbered_result *result);

/* A failure is printed in two parts, since shrinking its case is a wait. One that does not happen
 * `alone` needs the cases before it too. */
void gb_print_numbered_failure(const gb_named_check *named, const gb_numbered_result *result,
                               const gb_grid *grid);
void gb_print_shrunk_case(const gb_named_check *named, const gb_numbered_result *result,
                          const gb_check_case *shrunk, bool alone);

void gb_print_scenario_pass(const gb_named_check *named, const gb_scenario_check *scenario,
                            const gb_scenario_result *result);
void gb_print_scenario_failure(const gb_named_check *named, const char *path,
                               const gb_scenario_check *scenario, const gb_scenario_result *result);

/* The published lengths that the verifier disagrees with. */
void gb_print_wrong_lengths(const gb_scenario_check *scenario);

/* Warns if OpenMP kept a kernel that passed from any of its thread counts, and says whether so. */
bool gb_warn_of_thread_limit(const gb_check *check, const gb_check_result *result);

#endif

/* Checking each of the chosen kernels on one grid, or on generated ones, and printing verdicts. */
#ifndef GRIDBENCH_BENCH_CHECK_TASK_H
#define GRIDBENCH_BENCH_CHECK_TASK_H

#include "bench/check/verdict.h"

typedef struct gb_check_task {
    const gb_arguments *arguments; /* for the commands that reproduce a failure */
    GArray *kernels;               /* of gb_kernel_choice */
    bool named; /* the user chose the kernels, so one that cannot run is worth a line */
    gb_cases cases;
    const char *grid_path; /* the file that cases.grid came from, or NULL */
    gb_scenario_options scenario_options;
    gb_limits limits;
    int passed, failed; /* kernels, so far */
    bool warned_of_threads;
} gb_check_task;

/* Runs the queries of a scenario file, or with NULL the numbered cases. A kernel that fails is
 * counted, and is no error. Errors: GB_INVALID (the file, or a kernel's options), GB_SYSTEM. */
gb_status gb_check_task_run(gb_check_task *task, const char *scenario_path, gb_error *error);

#endif

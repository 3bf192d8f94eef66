/* A sweep's progress and time left. Work is counted in guessed seconds, and the guesses are scaled
 * by how long the finished ones really took. */
#ifndef GRIDBENCH_BENCH_RUN_PROGRESS_H
#define GRIDBENCH_BENCH_RUN_PROGRESS_H

#include <pthread.h>
#include <stdatomic.h>
#include <stddef.h>

#include "bench/support/messages.h"

/* Starts as {0}. */
typedef struct gb_sweep_progress {
    gb_progress line;
    size_t case_number, case_count;
    double later_cases, this_case; /* guessed seconds that are left */
    double guessed, taken;         /* of the finished steps */
    double step_guess, step_start;
    char step[512];
    pthread_t ticker;
    atomic_bool ticking;
} gb_sweep_progress;

/* Announce every case first, and then move on to each, with the same guess. */
void gb_sweep_progress_add_case(gb_sweep_progress *progress, double guess);
void gb_sweep_progress_next_case(gb_sweep_progress *progress, double guess);

/* A step of the current case. Its guess is 0 if it was not part of the case's. */
__attribute__((format(printf, 3, 4))) void
gb_sweep_progress_begin(gb_sweep_progress *progress, double guess, const char *format, ...);
void gb_sweep_progress_end(gb_sweep_progress *progress);

/* Shows the current step again, with the time that it has taken. */
void gb_sweep_progress_show(gb_sweep_progress *progress);

/* Has a thread do that until the step ends, for a long step that this process works on itself. */
void gb_sweep_progress_keep_showing(gb_sweep_progress *progress);

#endif

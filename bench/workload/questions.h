/* Choosing the questions of a case on one grid. The choice depends only on the grid and the seed.
 */
#ifndef GRIDBENCH_BENCH_WORKLOAD_QUESTIONS_H
#define GRIDBENCH_BENCH_WORKLOAD_QUESTIONS_H

#include "bench/plan/plan.h"
#include "bench/workload/workload.h"

typedef struct gb_chosen_questions {
    GArray *questions; /* at least one, each with its right answer */
    bool connected; /* false if they would measure nothing: no route, or only a pocket is reached */
    gb_measurements published;
} gb_chosen_questions;

/* `wanted` is the number of random or scenario questions. The array is the caller's, and is emptied
 * first. Errors: those of gb_answer_questions; GB_INVALID, GB_UNSUPPORTED or GB_SYSTEM if the
 * scenario cannot be used. */
gb_status gb_choose_questions(const gb_planned_case *planned, const gb_grid *grid, int64_t wanted,
                              uint64_t seed, gb_chosen_questions *chosen, gb_error *error);

/* Appends a cheap question whose answer all but surely differs from that of the first one.
 * Errors: those of gb_answer_questions. */
gb_status gb_add_control_question(const gb_planned_case *planned, const gb_grid *grid,
                                  GArray *questions, gb_error *error);

#endif

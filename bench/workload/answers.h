/* The right answers to a case's questions, from the verifier. */
#ifndef GRIDBENCH_BENCH_WORKLOAD_ANSWERS_H
#define GRIDBENCH_BENCH_WORKLOAD_ANSWERS_H

#include "bench/workload/question.h"

/* For the grid, problem and query of `setup`, answers each question, as many at once as fit in
 * `max_bytes`. `reached` is NULL, or gets the number of finite cells of each field.
 * Errors: GB_NO_MEMORY, GB_TOO_LARGE, GB_SYSTEM (gb_interrupted). */
gb_status gb_answer_questions(const gb_setup *setup, uint64_t max_bytes, gb_question *questions,
                              int64_t count, int64_t *reached, gb_error *error);

#endif

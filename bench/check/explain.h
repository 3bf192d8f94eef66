/* Telling a kernel's author what went wrong. */
#ifndef GRIDBENCH_BENCH_CHECK_EXPLAIN_H
#define GRIDBENCH_BENCH_CHECK_EXPLAIN_H

#include "bench/check/cases.h"
#include "bench/picture/drawing.h"

/* The right answer, and the drawing's own. */
void gb_explain_answers(FILE *stream, const gb_drawing *drawing);

/* The case's setup, its grid, and its searches up to the one that failed; -1 is `prepare`. */
void gb_explain_case(FILE *stream, const gb_check_case *check_case, int32_t failed_search);

/* The flags that name a problem, query, instruction set and thread count, each after a space. */
void gb_explain_flags(FILE *stream, const gb_setup *setup);

/* A shell command that gives the case's first search to `gridbench solve`. `kernel_flags` name the
 * kernel, and are already quoted. */
void gb_explain_solve_command(FILE *stream, const gb_check_case *check_case,
                              const char *kernel_flags);

#endif

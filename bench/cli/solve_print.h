/* Printing what `solve` found. For a field, the distance is that of the request's target. */
#ifndef GRIDBENCH_BENCH_CLI_SOLVE_PRINT_H
#define GRIDBENCH_BENCH_CLI_SOLVE_PRINT_H

#include "bench/solve/solution.h"

/* Whether the text will include a drawing: on a terminal, of a grid that fits it. */
bool gb_solution_is_drawn(const gb_setup *setup);

/* `lists_path` if the route was asked for, and not found only to be drawn. */
void gb_print_solution_text(const gb_solve_task *task, const gb_solution *solution,
                            bool lists_path);
void gb_print_solution_json(const gb_solve_task *task, const gb_solution *solution);

#endif

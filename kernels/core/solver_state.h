/* What the project's own code may know of a solver, beyond the public API. */
#ifndef GRIDBENCH_CORE_SOLVER_STATE_H
#define GRIDBENCH_CORE_SOLVER_STATE_H

#include <gridbench/solver.h>

/* What the kernel's `prepare` made; NULL until that has run. */
const void *gb_solver_state(const gb_solver *solver);

/* Whether the memory on either side of the field or the path is as gb_solver_poison left it. */
bool gb_solver_margins_intact(const gb_solver *solver);

#endif

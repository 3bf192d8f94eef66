/* Access to a kernel's state, for code that knows which kernel it is. Not part of the public
 * API. */
#ifndef GRIDBENCH_CORE_SOLVER_STATE_H
#define GRIDBENCH_CORE_SOLVER_STATE_H

#include <gridbench/solver.h>

/* What the kernel's `prepare` made; NULL until that has run. */
const void *gb_solver_state(const gb_solver *solver);

#endif

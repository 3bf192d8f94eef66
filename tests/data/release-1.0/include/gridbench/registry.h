/* The built-in kernels, and what any kernel can be asked to do. */
#ifndef GRIDBENCH_REGISTRY_H
#define GRIDBENCH_REGISTRY_H

#include "kernel.h"

/* The built-in kernels, ended by NULL. */
GB_API const gb_kernel *const *gb_kernels(void);

/* The built-in kernel of that name, or NULL. */
GB_API const gb_kernel *gb_kernel_find(const char *name);

/* Whether the kernel claims the problem and the query, and the problem has that query. */
GB_API bool gb_kernel_supports(const gb_kernel *kernel, gb_problem problem, gb_query query);

/* Whether the kernel can run this setup here, with the reason if not. Reads only the grid's shape.
 * Errors: GB_UNSUPPORTED (problem, query, instruction set), GB_TOO_LARGE (past `max_cells`). */
GB_API gb_status gb_kernel_accepts(const gb_kernel *kernel, const gb_setup *setup, gb_error *error);

/* The bytes of the kernel's state and output, without the grid. Reads only the grid's shape.
 * A kernel that gives no estimate is taken to need as much as a textbook search. */
GB_API uint64_t gb_kernel_estimate_bytes(const gb_kernel *kernel, const gb_setup *setup);

#endif

/* A kernel lists the problems that it takes once, as a macro:
 *
 *     #define PROBLEMS(EACH) EACH(GB_GRID4) EACH(GB_GRID8)
 *
 * The list gives both its `problems` and the cases of a `switch` that calls its search with each
 * problem as a constant. The two therefore cannot disagree. */
#ifndef GRIDBENCH_SUPPORT_PROBLEM_LIST_H
#define GRIDBENCH_SUPPORT_PROBLEM_LIST_H

#include <gridbench/problem.h>

#define GB_OR_PROBLEM(problem) | GB_BIT(problem)
#define GB_PROBLEM_SET(LIST) (0 LIST(GB_OR_PROBLEM))

/* For the `default` of that switch. */
static inline gb_status gb_unlisted_problem(gb_error *error)
{
    return GB_FAIL(error, GB_UNSUPPORTED, "the kernel does not solve this problem; pick another");
}

#endif

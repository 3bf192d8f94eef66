/* One case of a check: a grid, one `prepare`, and a few searches after it. */
#ifndef GRIDBENCH_BENCH_CHECK_CASE_H
#define GRIDBENCH_BENCH_CHECK_CASE_H

#include <gridbench/kernel.h>

enum { GB_CHECK_SEARCHES = 4, GB_CHECK_SOURCES = 160 };

typedef struct gb_check_endpoints {
    gb_cell sources[GB_CHECK_SOURCES];
    int32_t source_count;
    gb_cell target;
} gb_check_endpoints;

/* It owns its grid, which is for gb_grid_free. */
typedef struct gb_check_case {
    gb_grid grid;
    gb_problem problem;
    gb_query query;
    gb_isa isa;
    int32_t threads;
    gb_check_endpoints searches[GB_CHECK_SEARCHES];
    int32_t search_count;
} gb_check_case;

static inline gb_setup gb_check_case_setup(const gb_check_case *check_case)
{
    return (gb_setup){.grid = &check_case->grid,
                      .problem = check_case->problem,
                      .query = check_case->query,
                      .threads = check_case->threads,
                      .isa = check_case->isa};
}

static inline gb_request gb_check_case_request(const gb_check_case *check_case, int32_t search)
{
    const gb_check_endpoints *chosen = &check_case->searches[search];
    return (gb_request){chosen->sources, chosen->source_count, chosen->target};
}

#endif

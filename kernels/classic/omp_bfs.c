/* Level-synchronous breadth-first search on OpenMP threads.
 *
 * The nodes of one level can be expanded in any order, so threads share them out, and meet at a
 * barrier before the next level. support/bfs_team.h has the sharing, and support/bfs.h the
 * expansion.
 *
 * What makes this hard on a grid is that the frontier is a thin curve and the levels are many: in a
 * maze a level is less work than a barrier. So one parallel region lasts for the whole search, and
 * while the frontier is narrow, one thread runs on with no barrier at all. A lock is the opposite,
 * a few dozen levels of up to a tenth of all codes. */
#include "kernels/support/bfs_team.h"
#include "kernels/support/problem_list.h"

#define PROBLEMS(EACH)                                                                             \
    EACH(GB_GRID4)                                                                                 \
    EACH(GB_GRID8)                                                                                 \
    EACH(GB_LOCK)                                                                                  \
    EACH(GB_TILT)                                                                                  \
    EACH(GB_TILT_STOP)                                                                             \
    /* end of the list */

GB_INLINE void run(gb_bfs_team *team, const gb_request *request, gb_result *result,
                   gb_problem problem)
{
    gb_bfs_member member = gb_bfs_team_join(team, request, result);
    const gb_bfs bfs = gb_bfs_for_member(&member, request, result, problem);
    while (gb_bfs_team_sync(&member)) {
        if (member.frontier < team->min_shared) {
            gb_bfs_team_expand_alone(&member, bfs);
        } else {
            gb_bfs_team_expand_share(&member, bfs);
        }
    }
    gb_bfs_team_leave(&member, result);
}

#define RUN_CASE(problem)                                                                          \
    case problem:                                                                                  \
        run(team, request, result, problem);                                                       \
        break;

static gb_status search(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    gb_bfs_team *team = state;
    if (!gb_bfs_team_begin(team, request, result)) {
        return GB_OK;
    }
    /* The switch is inside the region, which becomes a function before anything is inlined. */
#pragma omp parallel num_threads(team->marks.padded.threads)
    switch (team->marks.padded.moves.problem) {
        PROBLEMS(RUN_CASE)
    default:
        break; /* gb_kernel_accepts has refused it */
    }
    return gb_bfs_team_finish(team, request, result, error);
}

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    gb_bfs_team *team = *state = gb_allocate(setup, 1, sizeof *team);
    return team != NULL && gb_bfs_team_prepare(team, setup) ? GB_OK : gb_out_of_memory(error);
}

const gb_kernel gb_omp_bfs = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "omp-bfs",
    .description = "level-synchronous breadth-first search on OpenMP threads",
    .problems = GB_PROBLEM_SET(PROBLEMS),
    .queries = GB_ALL_QUERIES,
    .threaded = true,
    .exact = true,
    .prepare = prepare,
    .search = search,
    .max_cells = GB_PADDED_MAX_CELLS,
    .estimate_bytes = gb_bfs_team_bytes,
    .explored = gb_marks_explored,
};

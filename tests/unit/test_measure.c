/* The time that a round reports for kernels whose speed depends on what they were asked before.
 * The clock here is a counter that the kernels advance, so no result depends on real time. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <gridbench/registry.h>

#include "bench/support/clock.h"
#include "bench/worker/measure.h"
#include "bench/worker/solver_subject.h"
#include "bench/worker/timing_loop.h"
#include "bench/workload/builder.h"
#include "bench/workload/shared_grids.h"
#include "tests/support/plans.h"

#define SEARCH_SECONDS 1e-3
#define LOOK_UP_SECONDS 1e-6

enum { SIDE = 40 };

typedef enum habit {
    STEADY,
    SLOW_AT_FIRST,  /* as from page faults */
    CLEANS_UP_LATE, /* it pays for the last search's work, and one that starts far away does much */
    KEEPS_LAST_ANSWER,
    KEEPS_FIRST_ANSWER,
    KEEPS_EVERY_SOURCE,
    KEEPS_EVERY_TARGET
} habit;

static struct {
    double now;
    habit habit;
    int64_t last_source;
    bool asked[SIDE * SIDE];
} simulated;

double gb_seconds_now(void)
{
    return simulated.now;
}

double gb_time_loop(gb_timed_body *body, void *context, int64_t iterations)
{
    const double start = simulated.now;
    for (int64_t i = 0; i < iterations; i++) {
        if (!body(context)) {
            return -1;
        }
    }
    return (simulated.now - start) * GB_NS_PER_SECOND;
}

static double seconds_for(const gb_request *request)
{
    const int64_t source = request->sources[0].row * SIDE + request->sources[0].col;
    const int64_t target = request->target.row * SIDE + request->target.col;
    const int64_t last = simulated.last_source;
    bool *asked = &simulated.asked[simulated.habit == KEEPS_EVERY_TARGET ? target : source];
    const bool known = *asked;
    simulated.last_source = source;
    *asked = true;
    switch (simulated.habit) {
    case STEADY:
        return SEARCH_SECONDS;
    case SLOW_AT_FIRST:
        return SEARCH_SECONDS * (last < 0 ? 1000 : 1);
    case CLEANS_UP_LATE:
        return SEARCH_SECONDS * (last < 0 || last / SIDE + last % SIDE > 3 ? 1000 : 1);
    case KEEPS_FIRST_ANSWER:
        return source == 0 && known ? LOOK_UP_SECONDS : SEARCH_SECONDS;
    case KEEPS_LAST_ANSWER:
        return source == last ? LOOK_UP_SECONDS : SEARCH_SECONDS;
    default:
        return known ? LOOK_UP_SECONDS : SEARCH_SECONDS;
    }
}

static gb_status search(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    simulated.now += seconds_for(request);
    return gb_kernel_find("queue-bfs")->search(state, request, result, error);
}

static void assert_takes_one_search(habit kind, const char *endpoints, bool first_calls_only)
{
    test_plan made;
    g_autofree char *yaml = g_strdup_printf(
        "{grid: open, size: %dx%d, query: pair, kernel: queue-bfs, min-time: 0.01, pairs: 4,"
        " endpoints: %s}",
        SIDE, SIDE, endpoints);
    make_plan(&made, yaml);
    const gb_planned_row *row = row_named(case_at(&made, 0), "queue-bfs");
    g_autoptr(gb_workload) workload = NULL;
    gb_grid grid;
    assert_int_equal(gb_workload_build(case_at(&made, 0), &workload, NULL), GB_OK);
    assert_int_equal(gb_map_grids(workload, false, &grid, NULL), GB_OK);

    gb_kernel kernel = *row->kernel;
    kernel.search = search;
    memset(&simulated, 0, sizeof simulated);
    simulated.habit = kind;
    simulated.last_source = -1;
    gb_solver_subject solver;
    const gb_setup setup = {.grid = &grid, .problem = GB_GRID4, .query = GB_PAIR};
    assert_int_equal(gb_solver_subject_open(&solver, &kernel, &setup, 0, false, NULL), GB_OK);
    const gb_job job = {row->key, .flags = row->flags, .workload = workload};
    g_autoptr(gb_job_result) result = gb_job_result_new();
    assert_int_equal(gb_measure(&job, (gb_subject *[]){&solver.subject}, NULL, result, &made.error),
                     GB_OK);

    assert_int_equal(llround(result->measured.time_ns), SEARCH_SECONDS * GB_NS_PER_SECOND);
    assert_int_equal(result->warnings->len, first_calls_only);
    assert_int_equal(result->counters->len, first_calls_only);
    gb_solver_subject_close(&solver);
    free_plan(&made);
}

static void an_honest_kernel_is_timed_warm_and_without_a_warning(void **state)
{
    (void)state;
    assert_takes_one_search(STEADY, "corners", false);
    assert_takes_one_search(SLOW_AT_FIRST, "corners", false);
    assert_takes_one_search(SLOW_AT_FIRST, "random", false);
    assert_takes_one_search(CLEANS_UP_LATE, "corners", false);
}

static void a_kernel_that_keeps_answers_gains_nothing(void **state)
{
    (void)state;
    assert_takes_one_search(KEEPS_LAST_ANSWER, "corners", true);
    assert_takes_one_search(KEEPS_FIRST_ANSWER, "corners", true);
    assert_takes_one_search(KEEPS_LAST_ANSWER, "random", false);
    for (habit kind = KEEPS_EVERY_SOURCE; kind <= KEEPS_EVERY_TARGET; kind++) {
        assert_takes_one_search(kind, "corners", true);
        assert_takes_one_search(kind, "random", true);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_honest_kernel_is_timed_warm_and_without_a_warning),
        cmocka_unit_test(a_kernel_that_keeps_answers_gains_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The parts of the classic kernels that small random grids do not reach: frontiers wide enough to
 * share, stamps and labels that run out, options, and the work that each one reports. */
#include "tests/support/searches.h"

static const char *const classic_names[] = {
    "queue-bfs",     "omp-bfs", "hybrid-bfs", "bidirectional",  "dfs", "deque-01",
    "dijkstra-heap", "astar",   "dial",       "delta-stepping", "jps"};

enum { CLASSIC_COUNT = sizeof classic_names / sizeof *classic_names, MAX_SOURCES = 40 };

static int64_t count_explored(const gb_solver *solver)
{
    const int64_t cells = gb_grid_cells(gb_solver_setup(solver)->grid);
    uint8_t *explored = test_calloc((size_t)cells, 1);
    assert_true(gb_solver_explored(solver, explored));
    int64_t count = 0;
    for (int64_t i = 0; i < cells; i++) {
        count += explored[i];
    }
    test_free(explored);
    return count;
}

static int64_t count_finite(const gb_setup *setup, const gb_result *result)
{
    int64_t count = 0;
    for (int64_t i = 0; i < gb_grid_cells(setup->grid); i++) {
        count += (gb_problem_has_wide_field(setup->problem) ? result->wide_field[i]
                                                            : result->field[i]) >= 0;
    }
    return count;
}

/* Verifies random searches after one `prepare`, and that `reached` and `explored` agree with the
 * result. */
static void search_at_random(const gb_kernel *kernel, const gb_setup *setup, int searches,
                             gb_random *random)
{
    gb_solver *solver = gb_test_solver(kernel, setup);
    for (int i = 0; i < searches; i++) {
        gb_cell sources[MAX_SOURCES];
        const int count = setup->query == GB_FIELD && i % 2 == 1 ? MAX_SOURCES : 1;
        for (int j = 0; j < count; j++) {
            sources[j] = gb_test_random_cell(setup->grid, random);
        }
        const gb_request request = {sources, count, gb_test_random_cell(setup->grid, random)};
        const gb_result *result = gb_test_search(kernel, solver, &request);
        if (setup->query == GB_FIELD) {
            assert_int_equal(result->reached, count_finite(setup, result));
        }
        if (setup->query == GB_FIELD ||
            (!kernel->threaded && gb_problem_has_endpoints(setup->problem))) {
            assert_int_equal(result->reached, count_explored(solver));
        }
    }
    gb_solver_destroy(solver);
}

/* Every query, on each classic kernel that claims it. With `threads` above 1, the threaded only. */
static void run_classics(const gb_grid *grid, gb_problem problem, int32_t threads, int searches,
                         gb_random *random)
{
    for (size_t i = 0; i < CLASSIC_COUNT; i++) {
        const gb_kernel *kernel = gb_kernel_find(classic_names[i]);
        for (gb_query query = GB_PAIR; query < GB_QUERY_COUNT; query++) {
            if (gb_kernel_supports(kernel, problem, query) && (threads == 1 || kernel->threaded)) {
                const gb_setup setup = {
                    .grid = grid, .problem = problem, .query = query, .threads = threads};
                search_at_random(kernel, &setup, searches, random);
            }
        }
    }
}

static void run_on_shape(int64_t rows, int64_t cols, int64_t codes, int32_t threads, int searches)
{
    gb_random random = gb_random_start((uint64_t)(rows * cols + threads));
    for (gb_problem problem = GB_GRID4; problem < GB_PROBLEM_COUNT; problem++) {
        const double walls = problem == GB_OBSTACLES ? 0.5 : 0.15;
        gb_grid grid = gb_problem_has_wheels(problem)
                           ? gb_test_random_grid(problem, 1, codes, walls, &random)
                           : gb_test_random_grid(problem, rows, cols, walls, &random);
        run_classics(&grid, problem, threads, searches, &random);
        gb_grid_free(&grid);
    }
}

static void every_kernel_is_right_on_each_kind_of_stride(void **state)
{
    (void)state;
    run_on_shape(130, 127, 100000, 1, 2);
    run_on_shape(9, 64, 1000, 1, 10);
    run_on_shape(1, 70, 100, 1, 10);
    run_on_shape(70, 1, 10, 1, 10);
}

static void threads_share_wide_frontiers(void **state)
{
    (void)state;
    run_on_shape(260, 255, 10000, 2, 2);
    run_on_shape(140, 150, 10000, 3, 2);
    run_on_shape(70, 90, 10000, 8, 2);
}

static void searches_outlast_the_stamps(void **state)
{
    (void)state;
    run_on_shape(4, 5, 100, 1, 520);
    run_on_shape(4, 5, 100, 3, 90);
}

static void the_largest_lock_has_all_its_wheels(void **state)
{
    (void)state;
    gb_grid grid = gb_test_open_grid(GB_LOCK, 1, 100000000);
    const gb_kernel *kernel = gb_kernel_find("bidirectional");
    gb_solver *solver =
        gb_test_solver(kernel, &(gb_setup){.grid = &grid, .problem = GB_LOCK, .query = GB_PAIR});
    const gb_request request = {&(gb_cell){0, 90000001}, 1, {0, 10010009}};
    assert_int_equal(gb_test_search(kernel, solver, &request)->distance, 5);
    gb_solver_destroy(solver);
    gb_grid_free(&grid);
}

static gb_grid costliest_corridor(int64_t cells)
{
    gb_grid grid = gb_test_open_grid(GB_TERRAIN, 1, cells);
    memset(grid.values, UINT8_MAX, (size_t)cells);
    return grid;
}

/* A million cells that cost 255 leave room in 32-bit labels for 16 searches. */
static void searches_outlast_the_labels(void **state)
{
    (void)state;
    gb_grid grid = costliest_corridor(1000000);
    for (size_t i = 0; i < CLASSIC_COUNT; i++) {
        const gb_kernel *kernel = gb_kernel_find(classic_names[i]);
        if (!gb_kernel_supports(kernel, GB_TERRAIN, GB_PAIR)) {
            continue;
        }
        gb_solver *solver =
            gb_test_solver(kernel, &(gb_setup){.grid = &grid, .problem = GB_TERRAIN, .threads = 2});
        for (int64_t col = 0; col < 40; col++) {
            const gb_request request = {&(gb_cell){0, col}, 1, {0, 50}};
            assert_int_equal(gb_solver_search(solver, &request, NULL), GB_OK);
            assert_int_equal(gb_solver_result(solver)->distance, (50 - col) * UINT8_MAX);
        }
        gb_solver_destroy(solver);
    }
    gb_grid_free(&grid);
}

static gb_status search_corridor(const char *name, const gb_grid *grid, gb_query query,
                                 int64_t source, int64_t *distance)
{
    const gb_setup setup = {.grid = grid, .problem = GB_TERRAIN, .query = query, .threads = 1};
    gb_solver *solver = gb_test_solver(gb_kernel_find(name), &setup);
    const gb_request request = {&(gb_cell){0, source}, 1, {0, grid->cols - 1}};
    const gb_status status = gb_solver_search(solver, &request, NULL);
    const gb_result *result = gb_solver_result(solver);
    *distance = query == GB_FIELD ? result->field[grid->cols - 1] : result->distance;
    gb_solver_destroy(solver);
    return status;
}

static void a_field_past_32_bits_is_refused_but_a_pair_is_not(void **state)
{
    (void)state;
    const int64_t most_moves = INT32_MAX / UINT8_MAX;
    gb_grid grid = costliest_corridor(most_moves + 2);
    int64_t distance = 0;
    assert_int_equal(search_corridor("dijkstra-heap", &grid, GB_FIELD, 0, &distance), GB_TOO_LARGE);
    assert_int_equal(search_corridor("dial", &grid, GB_FIELD, 1, &distance), GB_OK);
    assert_int_equal(distance, most_moves * UINT8_MAX);
    gb_grid_free(&grid);

    /* Twice as long, and the labels themselves need 64 bits. */
    grid = costliest_corridor(2 * most_moves + 3);
    assert_int_equal(search_corridor("dial", &grid, GB_FIELD, 0, &distance), GB_TOO_LARGE);
    assert_int_equal(search_corridor("delta-stepping", &grid, GB_PAIR, 0, &distance), GB_OK);
    assert_int_equal(distance, (grid.cols - 1) * UINT8_MAX);
    assert_true(distance > UINT32_MAX);
    gb_grid_free(&grid);
}

static void options_change_the_work_but_not_the_answer(void **state)
{
    (void)state;
    static const struct {
        const char *spec;
        gb_problem problem;
        bool is_valid;
    } settings[] = {
        {"delta-stepping:delta=1", GB_TERRAIN, true},
        {"delta-stepping:delta=7", GB_OBSTACLES, true},
        {"delta-stepping:delta=65536", GB_TERRAIN, true},
        {"delta-stepping:delta=0", GB_TERRAIN, false},
        {"delta-stepping:delta=1.5", GB_TERRAIN, false},
        {"delta-stepping:delta=wide", GB_TERRAIN, false},
        {"hybrid-bfs:alpha=1e9:beta=1e9", GB_GRID4, true}, /* every shared level goes bottom-up */
        {"hybrid-bfs:alpha=1e9:beta=1e9", GB_GRID8, true},
        {"hybrid-bfs:alpha=0", GB_GRID4, false},
        {"hybrid-bfs:beta=many", GB_GRID4, false},
    };
    gb_random random = gb_random_start(1);
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++) {
        gb_spec spec;
        assert_int_equal(gb_spec_parse(settings[i].spec, &spec, NULL), GB_OK);
        const gb_kernel *kernel = gb_kernel_find(spec.name);
        gb_grid grid = gb_test_random_grid(settings[i].problem, 150, 160, 0.1, &random);
        gb_setup setup = {.grid = &grid,
                          .problem = settings[i].problem,
                          .threads = 2,
                          .options = spec.options,
                          .option_count = spec.option_count};
        gb_solver *solver = gb_test_solver(kernel, &setup);
        assert_int_equal(gb_solver_prepare(solver, NULL),
                         settings[i].is_valid ? GB_OK : GB_INVALID);
        gb_solver_destroy(solver);
        for (; settings[i].is_valid && setup.query < GB_QUERY_COUNT; setup.query++) {
            search_at_random(kernel, &setup, 2, &random);
        }
        gb_grid_free(&grid);
    }
}

static int64_t reached_by(const char *name, const gb_grid *grid, gb_problem problem, gb_cell from,
                          gb_cell to)
{
    const gb_kernel *kernel = gb_kernel_find(name);
    gb_solver *solver = gb_test_solver(kernel, &(gb_setup){.grid = grid, .problem = problem});
    const int64_t reached = gb_test_search(kernel, solver, &(gb_request){&from, 1, to})->reached;
    gb_solver_destroy(solver);
    return reached;
}

static void directed_searches_do_less_work(void **state)
{
    (void)state;
    gb_grid grid = gb_test_open_grid(GB_GRID4, 100, 100);
    const gb_cell corner = {0, 0};
    const gb_cell far = {99, 60};
    assert_in_range(reached_by("queue-bfs", &grid, GB_GRID4, corner, (gb_cell){0, 2}), 4, 6);
    assert_in_range(reached_by("astar", &grid, GB_GRID4, corner, far), 160, 3 * 160);
    assert_in_range(reached_by("astar", &grid, GB_OCTILE, corner, far), 100, 5 * 100);
    assert_int_equal(reached_by("jps", &grid, GB_OCTILE, corner, far), 2);
    gb_grid_free(&grid);

    grid = gb_test_open_grid(GB_LOCK, 1, 100000);
    const gb_cell code = {0, 22222};
    assert_true(4 * reached_by("bidirectional", &grid, GB_LOCK, corner, code) <
                reached_by("queue-bfs", &grid, GB_LOCK, corner, code));
    gb_grid_free(&grid);
}

/* A ball can drop into a long corridor at every fourth cell, and from each roll its whole length.
 * Rolling cell by cell would take 10^10 steps here, so this test would not end in time. */
static void a_long_roll_from_every_stop_is_not_quadratic(void **state)
{
    (void)state;
    enum { COLS = 400000 };
    gb_grid grid = gb_test_open_grid(GB_TILT, 4, COLS);
    for (int64_t col = 0; col < COLS; col++) {
        gb_grid_set_wall(&grid, 0, col, col % 4 == 3);
        gb_grid_set_wall(&grid, 1, col, col % 4 == 1);
        gb_grid_set_wall(&grid, 2, col, col % 4 != 0);
    }
    const gb_request request = {&(gb_cell){0, 0}, 1, {0, COLS / 2 + 1}};
    for (gb_problem problem = GB_TILT; problem <= GB_TILT_STOP_CELLS; problem++) {
        const gb_kernel *kernel = gb_kernel_find(gb_problem_describe(problem)->baseline);
        gb_solver *solver = gb_test_solver(kernel, &(gb_setup){.grid = &grid, .problem = problem});
        assert_true(gb_test_search(kernel, solver, &request)->reached > COLS / 2);
        gb_solver_destroy(solver);
    }
    gb_grid_free(&grid);
}

/* `--threaded` runs only what is worth a thread sanitizer's time. */
int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--threaded") == 0) {
        const struct CMUnitTest threaded[] = {
            cmocka_unit_test(threads_share_wide_frontiers),
            cmocka_unit_test(options_change_the_work_but_not_the_answer),
        };
        return cmocka_run_group_tests(threaded, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_is_right_on_each_kind_of_stride),
        cmocka_unit_test(threads_share_wide_frontiers),
        cmocka_unit_test(searches_outlast_the_stamps),
        cmocka_unit_test(searches_outlast_the_labels),
        cmocka_unit_test(the_largest_lock_has_all_its_wheels),
        cmocka_unit_test(a_field_past_32_bits_is_refused_but_a_pair_is_not),
        cmocka_unit_test(options_change_the_work_but_not_the_answer),
        cmocka_unit_test(directed_searches_do_less_work),
        cmocka_unit_test(a_long_roll_from_every_stop_is_not_quadratic),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

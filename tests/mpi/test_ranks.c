/* The distributed search and its verifier, on however many ranks this is started with. Each rank
 * also solves the whole grid with `queue-bfs`, and compares its own rows with that. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "bench/mpi/search.h"
#include "bench/mpi/verify.h"

#include "datasets/generate.h"
#include "datasets/random.h"

typedef struct fixture {
    gb_problem problem;
    gb_grid grid;
    gb_solver *baseline;
    gb_local_strips local;
    gb_search *search;
    gb_local_result *result;
    gb_error error;
} fixture;

static gb_status choose(const char *kernel, int64_t rows, int64_t cols, int ranks,
                        gb_striping *layout)
{
    gb_spec spec;
    assert_int_equal(gb_spec_parse(kernel, &spec, NULL), GB_OK);
    return gb_striping_choose(rows, cols, ranks, &spec, layout, NULL);
}

static void open_case(fixture *test, gb_problem problem, char *spec, int64_t rows, int64_t cols,
                      const char *kernel)
{
    *test = (fixture){.problem = problem};
    gb_grid_spec grid_spec;
    assert_int_equal(gb_grid_spec_parse(spec, &grid_spec, NULL), GB_OK);
    assert_int_equal(gb_generate(&grid_spec, problem, rows, cols, &test->grid, NULL), GB_OK);
    const gb_setup setup = {
        .grid = &test->grid, .problem = problem, .query = GB_FIELD, .threads = 1};
    assert_int_equal(
        gb_solver_create(gb_kernel_find("queue-bfs"), &setup, 0, &test->baseline, NULL), GB_OK);

    const gb_ring ring = gb_ring_world();
    gb_striping layout;
    assert_int_equal(choose(kernel, rows, cols, ring.size, &layout), GB_OK);
    test->local = gb_local_strips_assign(&ring, &layout);
    assert_int_equal(gb_local_strips_fill(&test->local, &(gb_workload_grid){.spec = spec}, NULL),
                     GB_OK);
    assert_int_equal(gb_search_create(&test->local, problem, &test->search, NULL), GB_OK);
    test->result = gb_search_result(test->search);
}

static void close_case(fixture *test)
{
    gb_search_destroy(test->search);
    gb_local_strips_free(&test->local);
    gb_solver_destroy(test->baseline);
    gb_grid_free(&test->grid);
}

/* NULL if another rank owns the cell. */
static int32_t *label_of(const fixture *test, gb_cell cell)
{
    const int64_t index = gb_local_strips_find_row(&test->local, cell.row);
    if (index < 0) {
        return NULL;
    }
    const int64_t row = cell.row - test->local.strips[index].first_row;
    return &test->result->fields[index][row * test->grid.cols + cell.col];
}

static gb_status verify(fixture *test, gb_query query, const gb_request *request)
{
    return gb_local_strips_verify(&test->local, test->problem, query, request, test->result,
                                  &test->error);
}

/* Returns the baseline's field. */
static const int32_t *search_and_compare(fixture *test, gb_query query, const gb_request *request)
{
    assert_int_equal(gb_solver_search(test->baseline, request, NULL), GB_OK);
    const gb_result *right = gb_solver_result(test->baseline);
    const int64_t cols = test->grid.cols;
    gb_local_strips_poison(&test->local, test->result);
    assert_int_equal(gb_search_run(test->search, query, request, NULL), GB_OK);
    assert_int_equal(test->result->distance,
                     right->field[request->target.row * cols + request->target.col]);
    if (query == GB_FIELD) {
        for (int64_t row = 0; row < test->grid.rows; row++) {
            const int32_t *own = label_of(test, (gb_cell){row, 0});
            if (own != NULL) {
                assert_memory_equal(own, right->field + row * cols, (size_t)cols * sizeof *own);
            }
        }
        assert_int_equal(gb_ring_sum(test->result->reached), right->reached);
    }
    /* Halos are expanded too, but nothing twice. */
    assert_true(gb_search_last_cost(test->search).work <= gb_local_strips_cells(&test->local));
    assert_int_equal(verify(test, query, request), GB_OK);
    return right->field;
}

static gb_cell random_cell(gb_random *random, const gb_grid *grid)
{
    const int64_t row = gb_random_below(random, grid->rows);
    return (gb_cell){row, gb_random_below(random, grid->cols)};
}

static void agrees_with_queue_bfs_cell_by_cell(void **state)
{
    (void)state;
    static char *const specs[] = {
        "random:walls=0.2", "random:walls=0.4", "maze", "open", "maze:braid=0.3", "caves",
        "serpentine"};
    static const char *const kernels[] = {"mpi-bfs",
                                          "mpi-bfs:strip=1",
                                          "mpi-bfs:strip=3:halo=2",
                                          "mpi-bfs:strip=4:halo=4",
                                          "mpi-bfs:strip=7:halo=3",
                                          "mpi-bfs:strip=9:halo=99"};
    static const gb_cell shapes[] = {{1, 1}, {1, 70}, {2, 9}, {3, 65}, {70, 1}, {29, 23}, {37, 66}};
    gb_random random = gb_random_start(8);
    for (size_t i = 0; i < G_N_ELEMENTS(kernels) * G_N_ELEMENTS(shapes) * 2; i++) {
        const gb_cell shape = shapes[i / 2 % G_N_ELEMENTS(shapes)];
        fixture test;
        open_case(&test, i % 2 == 0 ? GB_GRID4 : GB_GRID8,
                  specs[gb_random_below(&random, G_N_ELEMENTS(specs))], shape.row, shape.col,
                  kernels[i / 2 / G_N_ELEMENTS(shapes)]);
        /* Any of these may be a wall, and one is repeated. */
        gb_cell sources[5] = {{0, 0}};
        for (int j = 1; j < 4; j++) {
            sources[j] = sources[j + 1] = random_cell(&random, &test.grid);
        }
        const gb_cell target = random_cell(&random, &test.grid);
        search_and_compare(&test, GB_FIELD, &(gb_request){sources, 1, target});
        search_and_compare(&test, GB_PAIR, &(gb_request){sources + 1, 1, target});
        search_and_compare(&test, GB_FIELD, &(gb_request){sources + 1, 4, target});
        close_case(&test);
    }
}

static void a_pair_stops_early(void **state)
{
    (void)state;
    fixture test;
    open_case(&test, GB_GRID4, "open", 600, 600, "mpi-bfs");
    search_and_compare(&test, GB_PAIR, &(gb_request){&(gb_cell){0, 0}, 1, {5, 5}});
    assert_in_range(gb_ring_sum(test.result->reached), 66, 600 * 600 / 10);
    close_case(&test);
}

/* Changes one cell, which must be noticed on every rank, and puts it back. */
static void assert_rejected(fixture *test, gb_query query, const gb_request *request, gb_cell cell,
                            int32_t right, int32_t wrong)
{
    int32_t elsewhere = 0;
    int32_t *label = label_of(test, cell) != NULL ? label_of(test, cell) : &elsewhere;
    *label = wrong;
    assert_int_equal(verify(test, query, request), wrong == right ? GB_OK : GB_WRONG);
    *label = right;
}

static void the_verifier_notices_any_wrong_cell(void **state)
{
    (void)state;
    for (gb_problem problem = GB_GRID4; problem <= GB_GRID8; problem++) {
        fixture test;
        open_case(&test, problem, "random:walls=0.35", 9, 7, "mpi-bfs:strip=2");
        const gb_request request = {&(gb_cell){0, 0}, 1, {1, 1}};
        const int32_t *field = search_and_compare(&test, GB_FIELD, &request);
        for (int64_t i = 0; i < gb_grid_cells(&test.grid); i++) {
            const int32_t wrong[] = {field[i] + 1, field[i] - 1, 0, GB_NO_ROUTE, INT32_MAX};
            for (size_t j = 0; j < G_N_ELEMENTS(wrong); j++) {
                assert_rejected(&test, GB_FIELD, &request, (gb_cell){i / 7, i % 7}, field[i],
                                wrong[j]);
            }
        }
        close_case(&test);
    }
}

static void the_verifier_rejects_the_answer_to_another_question(void **state)
{
    (void)state;
    fixture test;
    open_case(&test, GB_GRID4, "open", 12, 5, "mpi-bfs:strip=3");
    const gb_cell sources[] = {{0, 0}, {7, 3}};
    const gb_request request = {sources, 1, {11, 4}};
    search_and_compare(&test, GB_FIELD, &request);

    assert_int_equal(verify(&test, GB_FIELD, &(gb_request){sources, 2, {11, 4}}), GB_WRONG);
    assert_string_equal(test.error.message,
                        "cell 7,3 has distance 10, but as a source, it should have 0");
    test.problem = GB_GRID8;
    assert_int_equal(verify(&test, GB_FIELD, &request), GB_WRONG);
    test.problem = GB_GRID4;

    search_and_compare(&test, GB_FIELD, &(gb_request){sources, 2, {11, 4}});
    assert_int_equal(verify(&test, GB_FIELD, &request), GB_WRONG);
    gb_local_strips_poison(&test.local, test.result);
    assert_int_equal(verify(&test, GB_FIELD, &request), GB_WRONG);
    close_case(&test);
}

static void the_verifier_holds_a_pair_to_its_proof(void **state)
{
    (void)state;
    fixture test;
    open_case(&test, GB_GRID4, "open", 12, 5, "mpi-bfs:strip=3");
    const gb_request request = {&(gb_cell){0, 0}, 1, {6, 2}};
    search_and_compare(&test, GB_PAIR, &request);
    assert_rejected(&test, GB_PAIR, &request, (gb_cell){3, 4}, 7, GB_NO_ROUTE);
    static const int32_t wrong_answers[] = {GB_NO_ROUTE, 0, 7, 9, 10};
    for (size_t i = 0; i < G_N_ELEMENTS(wrong_answers); i++) {
        test.result->distance = wrong_answers[i];
        assert_int_equal(verify(&test, GB_PAIR, &request), GB_WRONG);
        /* Nor does it help if the target's own cell backs the answer up. */
        int32_t *label = label_of(&test, request.target);
        if (label != NULL) {
            *label = wrong_answers[i];
        }
        assert_int_equal(verify(&test, GB_PAIR, &request), GB_WRONG);
        search_and_compare(&test, GB_PAIR, &request);
    }
    close_case(&test);
}

static uint64_t bytes_for_rank(int64_t side, int rank, int ranks)
{
    gb_striping layout;
    assert_int_equal(choose("mpi-bfs", side, side, ranks, &layout), GB_OK);
    gb_local_strips local =
        gb_local_strips_assign(&(gb_ring){.rank = rank, .size = ranks}, &layout);
    const uint64_t bytes = gb_search_estimate_bytes(&local);
    gb_local_strips_free(&local);
    return bytes;
}

static void memory_falls_as_ranks_are_added(void **state)
{
    (void)state;
    assert_true(bytes_for_rank(10000, 0, 2) < bytes_for_rank(10000, 0, 1) / 100 * 52);
    assert_true(bytes_for_rank(10000, 1, 2) < bytes_for_rank(10000, 0, 1) / 100 * 52);
    assert_in_range(bytes_for_rank(1000000, 999, 1000), 5000000000, 6000000000);
}

static void sizes_are_64_bit_and_limits_are_refused(void **state)
{
    (void)state;
    const int64_t rows = INT64_C(1) << 34;
    const gb_ring last = {.rank = (1 << 26) - 1, .size = 1 << 26};
    gb_striping layout;
    assert_int_equal(choose("mpi-bfs", rows, 100, last.size, &layout), GB_OK);
    gb_local_strips local = gb_local_strips_assign(&last, &layout);
    assert_int_equal(gb_local_strips_fill(&local, &(gb_workload_grid){.spec = "random"}, NULL),
                     GB_OK);
    assert_int_equal(gb_local_strips_find_row(&local, rows - 1), local.count - 1);
    assert_int_equal(local.strips[local.count - 1].end_row, rows);
    gb_local_strips_free(&local);

    assert_int_equal(choose("mpi-bfs", 1000, 100000000, 2, &layout), GB_OK);
    assert_int_equal(choose("mpi-bfs:strip=100", 1000, 100000000, 2, &layout), GB_TOO_LARGE);
    assert_int_equal(choose("mpi-bfs", 1, INT64_C(3000000000), 2, &layout), GB_TOO_LARGE);
    assert_int_equal(choose("mpi-bfs:halo=0", 9, 9, 2, &layout), GB_INVALID);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_with_queue_bfs_cell_by_cell),
        cmocka_unit_test(a_pair_stops_early),
        cmocka_unit_test(the_verifier_notices_any_wrong_cell),
        cmocka_unit_test(the_verifier_rejects_the_answer_to_another_question),
        cmocka_unit_test(the_verifier_holds_a_pair_to_its_proof),
        cmocka_unit_test(memory_falls_as_ranks_are_added),
        cmocka_unit_test(sizes_are_64_bit_and_limits_are_refused),
    };
    /* A rank that went on to the next test would leave the others waiting. */
    setenv("CMOCKA_TEST_ABORT", "1", 1);
    MPI_Init(&argc, &argv);
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    MPI_Finalize();
    return failures;
}

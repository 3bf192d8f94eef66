/* The parts of the tuned kernels that small grids do not reach: frontiers that threads share,
 * streamed output, tiles that outlast their planes, and the choices of detour and auto. */
#include "datasets/generate.h"
#include "kernels/tuned/texture.h"
#include "tests/support/searches.h"

static gb_grid generated(const char *spec, int64_t rows, int64_t cols)
{
    gb_grid_spec grid_spec;
    gb_grid grid;
    assert_int_equal(gb_grid_spec_parse(spec, &grid_spec, NULL), GB_OK);
    assert_int_equal(gb_generate(&grid_spec, GB_GRID4, rows, cols, &grid, NULL), GB_OK);
    return grid;
}

static gb_cell open_cell(const gb_grid *grid, gb_random *random)
{
    for (;;) {
        const gb_cell cell = gb_test_random_cell(grid, random);
        if (gb_grid_is_open(grid, cell.row, cell.col)) {
            return cell;
        }
    }
}

/* Verifies `count` searches on each instruction set. A field has three sources. */
static void search_on_each_isa(const char *name, gb_setup setup, int count, gb_random *random)
{
    const gb_kernel *kernel = gb_kernel_find(name);
    for (setup.isa = GB_ISA_SCALAR; setup.isa <= gb_isa_widest(); setup.isa++) {
        gb_solver *solver = gb_test_solver(kernel, &setup);
        for (int i = 0; i < count; i++) {
            gb_cell cells[4];
            for (int k = 0; k < 4; k++) {
                cells[k] = open_cell(setup.grid, random);
            }
            gb_test_search(kernel, solver,
                           &(gb_request){cells, setup.query == GB_FIELD ? 3 : 1, cells[3]});
        }
        gb_solver_destroy(solver);
    }
}

static void threads_share_a_long_frontier(void **state)
{
    (void)state;
    static const int32_t teams[GB_QUERY_COUNT] = {8, 2, 3};
    gb_random random = gb_random_start(1);
    gb_grid grid = generated("random:walls=0.38", 650, 701);
    for (gb_problem problem = GB_GRID4; problem <= GB_OBSTACLES; problem++) {
        for (gb_query query = GB_PAIR; query < GB_QUERY_COUNT; query++) {
            const gb_setup setup = {
                .grid = &grid, .problem = problem, .query = query, .threads = teams[query]};
            search_on_each_isa("bitwave", setup, 1, &random);
        }
    }
    gb_grid_free(&grid);
}

/* An odd width starts the rows at every place in a cache line. A maze makes tiles spill. */
static void a_large_field_is_streamed_whole(void **state)
{
    (void)state;
    gb_random random = gb_random_start(2);
    gb_grid grid = generated("maze:braid=0.1", 440, 4801);
    for (gb_problem problem = GB_GRID4; problem <= GB_OBSTACLES; problem++) {
        const gb_setup setup = {.grid = &grid, .problem = problem, .query = GB_FIELD, .threads = 2};
        search_on_each_isa("bitwave", setup, 1, &random);
    }
    gb_grid_free(&grid);
}

/* Long routes make detour change ends and auto change kernel, and a path must survive both. */
static void routes_survive_a_change_of_plan(void **state)
{
    (void)state;
    static const char *const specs[] = {"rooms", "caves", "random:walls=0.3"};
    gb_random random = gb_random_start(3);
    for (size_t i = 0; i < sizeof specs / sizeof *specs; i++) {
        gb_grid grid = generated(specs[i], 300, 500);
        for (gb_problem problem = GB_GRID4; problem <= GB_GRID8; problem++) {
            const gb_setup setup = {
                .grid = &grid, .problem = problem, .query = GB_PATH, .threads = 2};
            search_on_each_isa("detour", setup, 4, &random);
            search_on_each_isa("auto", setup, 4, &random);
        }
        gb_grid_free(&grid);
    }
}

static gb_result corner_to(const char *name, const gb_grid *grid, gb_problem problem,
                           gb_cell target)
{
    const gb_kernel *kernel = gb_kernel_find(name);
    gb_solver *solver =
        gb_test_solver(kernel, &(gb_setup){.grid = grid, .problem = problem, .threads = 1});
    const gb_result result =
        *gb_test_search(kernel, solver, &(gb_request){&(gb_cell){0, 0}, 1, target});
    gb_solver_destroy(solver);
    return result;
}

static void detour_starts_from_a_walled_in_target(void **state)
{
    (void)state;
    gb_grid grid = gb_test_open_grid(GB_GRID4, 1000, 1000);
    gb_grid_set_wall(&grid, 998, 999, true);
    gb_grid_set_wall(&grid, 999, 998, true);
    const gb_result result = corner_to("detour", &grid, GB_GRID4, (gb_cell){999, 999});
    assert_int_equal(result.distance, GB_NO_ROUTE);
    assert_in_range(result.reached, 1, gb_grid_cells(&grid) / 10);
    gb_grid_free(&grid);
}

static void auto_hands_a_winding_route_to_the_wavefront(void **state)
{
    (void)state;
    const gb_cell target = {499, 250};
    gb_grid grid = generated("random:walls=0.1", 500, 500);
    gb_grid_set_wall(&grid, target.row, target.col, false);
    assert_true(corner_to("auto", &grid, GB_GRID8, target).reached < gb_grid_cells(&grid) / 10);
    for (int64_t i = 0; i < 450; i++) {
        gb_grid_set_wall(&grid, 150, i, true);
        gb_grid_set_wall(&grid, 300, 499 - i, true);
    }
    assert_int_equal(corner_to("auto", &grid, GB_GRID8, target).reached,
                     corner_to("bitwave", &grid, GB_GRID8, target).reached);
    gb_grid_free(&grid);
}

static void texture_counts_loops_forks_and_corners(void **state)
{
    (void)state;
    gb_grid grid = gb_test_drawn_grid(GB_GRID4, "0000/0011/0111");
    const gb_texture texture = gb_texture_of(&grid); /* 7 cells and 7 links */
    assert_float_equal(texture.loops, 0, 1e-6);
    assert_float_equal(texture.forks, 2.0 / 7, 1e-6);
    assert_float_equal(texture.corners, 4.0 / 7, 1e-6);
    gb_grid_free(&grid);
}

/* `--threaded` runs only what is worth a thread sanitizer's time. */
int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "--threaded") == 0) {
        const struct CMUnitTest threaded[] = {cmocka_unit_test(threads_share_a_long_frontier)};
        return cmocka_run_group_tests(threaded, NULL, NULL);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_long_frontier),
        cmocka_unit_test(a_large_field_is_streamed_whole),
        cmocka_unit_test(routes_survive_a_change_of_plan),
        cmocka_unit_test(detour_starts_from_a_walled_in_target),
        cmocka_unit_test(auto_hands_a_winding_route_to_the_wavefront),
        cmocka_unit_test(texture_counts_loops_forks_and_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

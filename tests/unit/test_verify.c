/* The verifier, against answers that are wrong on purpose. */
#include "tests/support/searches.h"

static const gb_cell corner = {0, 0};

static void expect_verdict(gb_status status, const gb_error *error, const char *complaint)
{
    assert_int_equal(status, complaint == NULL ? GB_OK : GB_WRONG);
    if (complaint != NULL && strstr(error->message, complaint) == NULL) {
        fail_msg("\"%s\" does not say \"%s\"", error->message, complaint);
    }
}

/* A field from the top-left corner. `complaint` is NULL if it is right. */
static void judge_field(gb_problem problem, const char *digits, int32_t *field,
                        const char *complaint)
{
    gb_grid grid = gb_test_drawn_grid(problem, digits);
    const gb_setup setup = {.grid = &grid, .problem = problem, .query = GB_FIELD};
    gb_error error;
    expect_verdict(gb_verify(&setup, true, &(gb_request){&corner, 1, corner},
                             &(gb_result){.field = field}, NULL, &error),
                   &error, complaint);
    gb_grid_free(&grid);
}

static void a_wrong_field_is_rejected_with_its_cell(void **state)
{
    (void)state;
    judge_field(GB_GRID4, "00100", (int32_t[]){0, 1, -1, -1, -1}, NULL);
    judge_field(GB_GRID4, "00100", (int32_t[]){1, 2, -1, -1, -1},
                "1 at 0,0, but a source there has 0");
    judge_field(GB_GRID4, "00100", (int32_t[]){0, 2, -1, -1, -1},
                "2 at 0,1, but its neighbours make it 1");
    judge_field(GB_GRID4, "00100", (int32_t[]){0, 1, 2, 3, 4}, "2 at 0,2, but a wall has -1");
    judge_field(GB_GRID4, "00100", (int32_t[]){0, 1, -1, 0, 1}, "at 0,3");
    judge_field(GB_GRID4, "00100", (int32_t[]){0, 1, -1, -2, -1}, "-2 at 0,3");
    judge_field(GB_GRID4, "00100", (int32_t[]){0, 1, -1, INT32_MAX, INT32_MAX}, "at 0,3");
    judge_field(GB_GRID4, "01/10", (int32_t[]){0, -1, -1, 1}, "at 1,1");
    judge_field(GB_GRID8, "01/10", (int32_t[]){0, -1, -1, 1}, NULL);
    judge_field(GB_TERRAIN, "912", (int32_t[]){0, 1, 3}, NULL);
    judge_field(GB_TERRAIN, "912", (int32_t[]){0, 9, 10}, "at 0,1");
}

static void a_free_region_must_be_joined_to_a_source(void **state)
{
    (void)state;
    judge_field(GB_OBSTACLES, "01100", (int32_t[]){0, 1, 2, 2, 2}, NULL);
    judge_field(GB_OBSTACLES, "01100", (int32_t[]){0, 1, 2, 1, 1},
                "1 at 0,3, but no route from a source");
    judge_field(GB_OBSTACLES, "10", (int32_t[]){0, 0}, "a source there has 1");
}

static void change_each_cell(const gb_setup *setup, const gb_request *request, gb_result *result)
{
    static const int32_t changes[] = {-1, 1, -1000, 1000};
    for (int64_t i = 0; i < gb_grid_cells(setup->grid); i++) {
        for (size_t j = 0; j < sizeof changes / sizeof *changes; j++) {
            result->field[i] += changes[j];
            result->wide_field[i] += changes[j];
            assert_int_equal(gb_verify(setup, true, request, result, NULL, NULL), GB_WRONG);
            result->field[i] -= changes[j];
            result->wide_field[i] -= changes[j];
        }
    }
}

static void changing_any_one_cell_is_noticed(void **state)
{
    (void)state;
    gb_random random = gb_random_start(3);
    for (gb_problem problem = GB_GRID4; problem < GB_PROBLEM_COUNT; problem++) {
        const int64_t rows = gb_problem_has_wheels(problem) ? 1 : 10;
        gb_grid grid = gb_test_random_grid(problem, rows, 100 / rows, 0.3, &random);
        const gb_setup setup = {.grid = &grid, .problem = problem, .query = GB_FIELD};
        const gb_cell sources[] = {{rows - 1, 7}, corner, {rows / 2, 4}, corner};
        const gb_request request = {sources, 4, corner};
        gb_result result = {.field = (int32_t[100]){0}, .wide_field = (int64_t[100]){0}};
        const gb_status status = gb_reference_field(&grid, problem, &request, &result, NULL);
        if ((gb_problem_describe(problem)->queries & GB_BIT(GB_FIELD)) == 0) {
            assert_int_equal(status, GB_INVALID);
        } else {
            assert_int_equal(status, GB_OK);
            assert_true(result.reached > 10);
            assert_int_equal(gb_reference_field(&grid, problem, &request, &(gb_result){0}, NULL),
                             GB_INVALID);
            assert_int_equal(gb_verify(&setup, true, &request, &result, NULL, NULL), GB_OK);
            change_each_cell(&setup, &request, &result);
        }
        gb_grid_free(&grid);
    }
}

typedef struct route {
    gb_problem problem;
    bool exact;
    const char *digits;
    gb_cell target;
    int64_t distance;
    const char *cells;     /* a digit for the row and one for the column: "00 01 11" */
    const char *complaint; /* NULL if it is right */
} route;

static const route routes[] = {
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "00 01 02 12", NULL},
    {GB_GRID4,
     true,
     "000/010/000",
     {1, 2},
     3,
     "00 10 11 12",
     "move 2 of the path, from 1,0 to 1,1"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "00 01 12", "move 2"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "00 00 01 02 12", "move 1"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "00 99 02 12", "move 1"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "01 02 12", "starts at 0,1, expected 0,0"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "00 01 02", "ends at 0,2, expected 1,2"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 3, "", "length is 0"},
    {GB_GRID4,
     true,
     "000/010/000",
     {1, 2},
     3,
     "00 10 20 21 22 12",
     "costs 5, but the distance is 3"},
    {GB_GRID4, true, "000/010/000", {1, 2}, 5, "00 10 20 21 22 12", "is 5, expected 3"},
    {GB_GRID4, false, "000/010/000", {1, 2}, 5, "00 10 20 21 22 12", NULL},
    {GB_GRID4, false, "000/010/000", {1, 2}, 2, "00 01 12", "expected at least 3"},
    {GB_GRID4, false, "000/010/000", {1, 2}, -1, "", "expected at least 3"},
    {GB_GRID4, false, "010", {0, 2}, 2, "00 01 02", "is 2, expected -1"},
    {GB_GRID4, true, "010", {0, 2}, -1, "", NULL},
    {GB_GRID4, true, "010", {0, 2}, -1, "00", "there is no route"},
    {GB_GRID8, true, "01/10", {1, 1}, 1, "00 11", NULL},
    {GB_OCTILE, true, "01/00", {1, 1}, 2 * GB_OCTILE_STRAIGHT, "00 10 11", NULL},
    {GB_OCTILE, true, "01/00", {1, 1}, 2 * GB_OCTILE_STRAIGHT, "00 11", "not legal"},
    {GB_OBSTACLES, true, "11/01", {1, 1}, 2, "00 10 11", NULL},
    {GB_OBSTACLES, true, "11/01", {1, 1}, 2, "00 01 11", "costs 3"},
    {GB_TERRAIN, true, "19/21", {1, 1}, 3, "00 01 11", "costs 10"},
    {GB_LOCK, true, "0000000000", {0, 8}, 2, "00 09 08", NULL},
    {GB_LOCK, true, "0000000000", {0, 8}, 2, "00 07 08", "move 1"},
    {GB_TILT, true, "000/000/000", {1, 2}, 2, "00 02 12", NULL},
    {GB_TILT, true, "000/000/000", {1, 2}, 2, "00 10 12", "move 1"},
    {GB_TILT, true, "000/000/000", {1, 2}, 2, "00 12", "move 1"},
    {GB_TILT, false, "010/000", {0, 2}, 3, "00 02", "move 1"},
    {GB_TILT_CELLS, true, "000/000/000", {1, 2}, 3, "00 02 12", NULL},
    {GB_TILT_STOP, false, "000/001/100", {0, 1}, 5, "00 01", "move 1"},
};

static void a_wrong_path_is_rejected_with_its_fault(void **state)
{
    (void)state;
    for (const route *each = routes; each < routes + sizeof routes / sizeof *routes; each++) {
        gb_grid grid = gb_test_drawn_grid(each->problem, each->digits);
        gb_result result = {
            .distance = each->distance, .path = (gb_cell[8]){{0}}, .path_capacity = 8};
        for (size_t i = 0; i < strlen(each->cells); i += 3) {
            result.path[result.path_length++] =
                (gb_cell){each->cells[i] - '0', each->cells[i + 1] - '0'};
        }
        const gb_setup setup = {.grid = &grid, .problem = each->problem, .query = GB_PATH};
        const gb_request request = {&corner, 1, each->target};
        gb_error error;
        expect_verdict(gb_verify(&setup, each->exact, &request, &result, NULL, &error), &error,
                       each->complaint);
        gb_grid_free(&grid);
    }
}

static void a_site_must_be_the_first_of_the_best(void **state)
{
    (void)state;
    gb_grid grid = gb_test_drawn_grid(GB_BUILDINGS, "100/000/001");
    const gb_setup setup = {.grid = &grid, .problem = GB_BUILDINGS};
    const gb_request none = {0};
    gb_error error;
    gb_result result = {.distance = 4, .site = {0, 1}};
    expect_verdict(gb_verify(&setup, true, &none, &result, NULL, &error), &error, NULL);
    expect_verdict(gb_verify(&setup, true, &none, &result, &(gb_answer){5, {0, 1}}, &error), &error,
                   "is 4, expected 5");
    result.site = (gb_cell){1, 0};
    expect_verdict(gb_verify(&setup, true, &none, &result, NULL, &error), &error,
                   "the site is 1,0, expected 0,1");
    gb_grid_free(&grid);
}

/* On a grid of this size a pair is found without a field, so here the two methods meet. */
static void a_large_pair_agrees_with_the_proved_field(void **state)
{
    (void)state;
    enum { CELLS = 100000 };
    gb_random random = gb_random_start(4);
    gb_result result = {.field = test_calloc(CELLS, sizeof(int32_t)),
                        .wide_field = test_calloc(CELLS, sizeof(int64_t))};
    static const gb_problem problems[] = {GB_GRID4, GB_GRID8,  GB_OBSTACLES,
                                          GB_LOCK,  GB_OCTILE, GB_TERRAIN};
    for (size_t i = 0; i < sizeof problems / sizeof *problems; i++) {
        const gb_problem problem = problems[i];
        gb_grid grid = gb_problem_has_wheels(problem)
                           ? gb_test_random_grid(problem, 1, CELLS, 0.3, &random)
                           : gb_test_random_grid(problem, 136, 200, 0.3, &random);
        const gb_cell source = {grid.rows - 1, grid.cols / 2};
        gb_test_set_cell(&grid, problem, source, gb_problem_has_cell_costs(problem));
        gb_request request = {&source, 1, corner};
        assert_int_equal(gb_reference_field(&grid, problem, &request, &result, NULL), GB_OK);
        assert_true(result.reached > 10000);
        for (int pair = 0; pair < 20; pair++) {
            request.target = gb_test_random_cell(&grid, &random);
            const int64_t index = request.target.row * grid.cols + request.target.col;
            gb_answer answer;
            assert_int_equal(gb_reference_answer(&grid, problem, &request, &answer, NULL), GB_OK);
            assert_int_equal(answer.distance, gb_problem_has_wide_field(problem)
                                                  ? result.wide_field[index]
                                                  : result.field[index]);
        }
        gb_grid_free(&grid);
    }
    test_free(result.field);
    test_free(result.wide_field);
}

static void a_distance_past_32_bits_is_never_wrapped(void **state)
{
    (void)state;
    const int64_t cells = INT32_MAX / UINT8_MAX + 2;
    gb_grid grid = gb_test_open_grid(GB_TERRAIN, 1, cells);
    memset(grid.values, UINT8_MAX, (size_t)cells);
    const gb_request request = {&corner, 1, {0, cells - 1}};
    gb_result result = {.field = test_malloc((size_t)cells * sizeof(int32_t))};
    assert_int_equal(gb_reference_field(&grid, GB_TERRAIN, &request, &result, NULL), GB_TOO_LARGE);

    const gb_setup setup = {.grid = &grid, .problem = GB_TERRAIN, .query = GB_FIELD};
    result.field[cells - 1] = (int32_t)((cells - 1) * UINT8_MAX);
    assert_int_equal(gb_verify(&setup, true, &request, &result, NULL, NULL), GB_WRONG);
    test_free(result.field);

    gb_answer answer;
    assert_int_equal(gb_reference_answer(&grid, GB_TERRAIN, &request, &answer, NULL), GB_OK);
    assert_int_equal(answer.distance, (cells - 1) * UINT8_MAX);
    gb_grid_free(&grid);
}

static void huge_grids_take_little_memory(void **state)
{
    (void)state;
    const uint64_t cells = UINT64_C(10000000000);
    assert_in_range(gb_verify_bytes(100000, 100000, GB_GRID4, GB_PAIR), cells / 8, cells / 7);
    assert_in_range(gb_verify_bytes(100000, 100000, GB_GRID4, GB_FIELD), 1, cells / 50);
    assert_true(gb_verify_bytes(INT64_MAX, INT64_MAX, GB_GRID4, GB_PAIR) == UINT64_MAX);
}

static void an_unknown_problem_is_refused(void **state)
{
    (void)state;
    gb_grid grid = gb_test_open_grid(GB_GRID4, 1, 1);
    const gb_setup setup = {.grid = &grid, .problem = GB_PROBLEM_COUNT};
    const gb_request request = {&corner, 1, corner};
    gb_result result = {.field = (int32_t[1]){0}};
    gb_answer answer;
    assert_int_equal(gb_reference_answer(&grid, setup.problem, &request, &answer, NULL),
                     GB_INVALID);
    assert_int_equal(gb_reference_field(&grid, setup.problem, &request, &result, NULL), GB_INVALID);
    assert_int_equal(gb_verify(&setup, true, &request, &result, NULL, NULL), GB_INVALID);
    assert_true(gb_verify_bytes(1, 1, setup.problem, GB_PAIR) == UINT64_MAX);
    gb_grid_free(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wrong_field_is_rejected_with_its_cell),
        cmocka_unit_test(a_free_region_must_be_joined_to_a_source),
        cmocka_unit_test(changing_any_one_cell_is_noticed),
        cmocka_unit_test(a_wrong_path_is_rejected_with_its_fault),
        cmocka_unit_test(a_site_must_be_the_first_of_the_best),
        cmocka_unit_test(a_large_pair_agrees_with_the_proved_field),
        cmocka_unit_test(a_distance_past_32_bits_is_never_wrapped),
        cmocka_unit_test(huge_grids_take_little_memory),
        cmocka_unit_test(an_unknown_problem_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

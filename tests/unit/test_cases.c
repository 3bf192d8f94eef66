/* The inputs of tests/data/cases.jsonl, whose answers were found elsewhere, on the verifier and on
 * every kernel that claims them. */
#include <jansson.h>

#include "bench/workload/field.h"
#include "tests/support/searches.h"

enum { MAX_SOURCES = 8 };

typedef struct known_case {
    const json_t *json;
    gb_problem problem;
    gb_grid grid;
    gb_cell sources[MAX_SOURCES];
    gb_request request;
} known_case;

static int64_t integer_at(const json_t *array, size_t index)
{
    return json_integer_value(json_array_get(array, index));
}

static gb_cell cell_from(const json_t *pair)
{
    return json_is_array(pair) ? (gb_cell){integer_at(pair, 0), integer_at(pair, 1)}
                               : (gb_cell){-1, -1};
}

static gb_cell code_from(const json_t *text)
{
    return (gb_cell){0, text != NULL ? strtoll(json_string_value(text), NULL, 10) : 0};
}

static void read_lock(known_case *known, const json_t *input)
{
    const json_t *target = json_object_get(input, "target");
    const json_t *dead_ends = json_object_get(input, "deadends");
    known->grid =
        gb_test_open_grid(GB_LOCK, 1, llround(pow(10, (double)json_string_length(target))));
    for (size_t i = 0; i < json_array_size(dead_ends); i++) {
        gb_test_set_cell(&known->grid, GB_LOCK, code_from(json_array_get(dead_ends, i)), 1);
    }
    known->sources[0] = code_from(json_object_get(input, "start"));
    known->request = (gb_request){known->sources, 1, code_from(target)};
}

static void read_grid(known_case *known, const json_t *input)
{
    known->grid = gb_test_open_grid(known->problem, (int64_t)json_array_size(input),
                                    (int64_t)json_array_size(json_array_get(input, 0)));
    for (int64_t row = 0; row < known->grid.rows; row++) {
        for (int64_t col = 0; col < known->grid.cols; col++) {
            gb_test_set_cell(&known->grid, known->problem, (gb_cell){row, col},
                             (int)integer_at(json_array_get(input, row), col));
        }
    }
    const json_t *from = json_object_get(known->json, "from");
    assert_true(json_array_size(from) <= MAX_SOURCES);
    for (size_t i = 0; i < json_array_size(from); i++) {
        known->sources[i] = cell_from(json_array_get(from, i));
    }
    known->request = (gb_request){known->sources, (int64_t)json_array_size(from),
                                  cell_from(json_object_get(known->json, "to"))};
}

static void expect_number(const known_case *known, const char *who, int64_t found,
                          const json_t *expected)
{
    const double length = gb_scaled_distance(known->problem, found);
    if (fabs(length - json_number_value(expected)) > 1e-8) {
        fail_msg("%s gives %.8f, not %.8f: %s", who, length, json_number_value(expected),
                 json_string_value(json_object_get(known->json, "why")));
    }
}

static void expect_answer(const known_case *known, const char *who, gb_answer answer)
{
    expect_number(known, who, answer.distance, json_object_get(known->json, "distance"));
    if (gb_problem_has_buildings(known->problem)) {
        const gb_cell site = cell_from(json_object_get(known->json, "site"));
        assert_int_equal(answer.site.row, site.row);
        assert_int_equal(answer.site.col, site.col);
    }
}

static int64_t field_at(const known_case *known, const gb_result *result, gb_cell cell)
{
    return gb_field_get(result, cell.row * known->grid.cols + cell.col);
}

/* A case that gives only a distance also says what a field holds at its target. */
static void expect_field(const known_case *known, const char *who, const gb_result *result)
{
    const json_t *field = json_object_get(known->json, "field");
    if (field == NULL) {
        const int64_t distance = field_at(known, result, known->request.target);
        expect_answer(known, who, (gb_answer){.distance = distance});
        return;
    }
    for (int64_t row = 0; row < known->grid.rows; row++) {
        for (int64_t col = 0; col < known->grid.cols; col++) {
            expect_number(known, who, field_at(known, result, (gb_cell){row, col}),
                          json_array_get(json_array_get(field, row), col));
        }
    }
}

/* Returns how many kernels claim the case. */
static int run_kernels(const known_case *known, gb_query query)
{
    int claims = 0;
    for (const gb_kernel *const *each = gb_kernels(); *each != NULL; each++) {
        const gb_kernel *kernel = *each;
        if (!gb_kernel_supports(kernel, known->problem, query)) {
            continue;
        }
        const gb_setup setup = {
            .grid = &known->grid, .problem = known->problem, .query = query, .threads = 2};
        gb_solver *solver = gb_test_solver(kernel, &setup);
        const gb_result *result = gb_test_search(kernel, solver, &known->request);
        if (query == GB_FIELD) {
            expect_field(known, kernel->name, result);
        } else if (kernel->exact) {
            expect_answer(known, kernel->name, (gb_answer){result->distance, result->site});
        }
        gb_solver_destroy(solver);
        claims++;
    }
    return claims;
}

static void run_case(const json_t *json)
{
    known_case known = {.json = json};
    const char *problem = json_string_value(json_object_get(json, "problem"));
    assert_int_equal(gb_problem_parse(problem, &known.problem, NULL), GB_OK);
    (gb_problem_has_wheels(known.problem) ? read_lock : read_grid)(&known,
                                                                   json_object_get(json, "input"));
    int claims = run_kernels(&known, GB_FIELD);
    if (json_object_get(json, "field") == NULL) {
        gb_answer answer;
        assert_int_equal(
            gb_reference_answer(&known.grid, known.problem, &known.request, &answer, NULL), GB_OK);
        expect_answer(&known, "the verifier", answer);
        claims += run_kernels(&known, GB_PAIR) + run_kernels(&known, GB_PATH);
    }
    assert_true(claims > 0);
    gb_grid_free(&known.grid);
}

static void every_case_gives_its_answer(void **state)
{
    (void)state;
    FILE *file = fopen(GB_TESTS_DIR "/data/cases.jsonl", "r");
    assert_non_null(file);
    char line[4096];
    int cases = 0;
    for (; fgets(line, sizeof line, file) != NULL; cases++) {
        json_t *json = json_loads(line, 0, NULL);
        assert_non_null(json);
        run_case(json);
        json_decref(json);
    }
    fclose(file);
    assert_true(cases >= 78);
}

static void no_state_is_left_from_an_earlier_search(void **state)
{
    (void)state;
    static const struct {
        gb_cell from, to;
        int64_t distance;
    } pairs[] = {{{0, 0}, {2, 0}, 6}, {{0, 0}, {2, 0}, 6}, {{2, 2}, {0, 1}, 3}};
    gb_grid grid = gb_test_drawn_grid(GB_GRID4, "000/110/000");
    for (const gb_kernel *const *each = gb_kernels(); *each != NULL; each++) {
        for (gb_query query = GB_PAIR; query < GB_QUERY_COUNT; query++) {
            if (!gb_kernel_supports(*each, GB_GRID4, query)) {
                continue;
            }
            gb_solver *solver =
                gb_test_solver(*each, &(gb_setup){.grid = &grid, .query = query, .threads = 2});
            for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
                const gb_cell to = pairs[i].to;
                const gb_result *result =
                    gb_test_search(*each, solver, &(gb_request){&pairs[i].from, 1, to});
                assert_int_equal(query == GB_FIELD ? result->field[to.row * 3 + to.col]
                                                   : result->distance,
                                 pairs[i].distance);
            }
            gb_solver_destroy(solver);
        }
    }
    gb_grid_free(&grid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_gives_its_answer),
        cmocka_unit_test(no_state_is_left_from_an_earlier_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A program that released.bats compiles against the headers of release 1.0, and runs with today's
 * shared library. It calls every function of that release, and prints what they return. Each struct
 * that a caller allocates ends at an inaccessible page, so the library faults if it takes the
 * struct to be any larger than it was. */
#include <gridbench/gridbench.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>

#define GUARDED(type) ((type *)allocate_guarded(sizeof(type)))
#define EXPECT(condition) expect((condition), #condition)

enum { ROWS = 4, COLS = 5, LOCK_CODES = 100 };

static const uint8_t walls[ROWS * COLS] = {0, 1, 0, 0, 0, 0, 1, 0, 1, 0,
                                           0, 0, 0, 1, 0, 0, 0, 0, 0, 0};

static void expect(bool holds, const char *text)
{
    if (!holds) {
        fprintf(stderr, "false: %s\n", text);
        exit(1);
    }
}

static void *allocate_guarded(size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *memory = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    EXPECT(bytes <= page && memory != MAP_FAILED && mprotect(memory + page, page, PROT_NONE) == 0);
    return memory + page - bytes;
}

static void fill_grid(gb_grid *grid, gb_problem problem)
{
    for (int64_t index = 0; index < gb_grid_cells(grid); index++) {
        const bool wall = walls[index % (ROWS * COLS)] != 0;
        gb_grid_set_wall(grid, index / grid->cols, index % grid->cols, wall);
        if (problem == GB_TERRAIN) {
            grid->values[index] = (uint8_t)(wall ? 0 : 1 + index);
        } else if (problem == GB_BUILDINGS) {
            grid->values[index] = !wall ? GB_LAND : index < 2 * COLS ? GB_BUILDING : GB_BLOCKED;
        }
    }
}

/* Searches with one kernel, verifies the result, and prints the target's distance. */
static void solve(const gb_kernel *kernel, const gb_setup *setup, const gb_request *request)
{
    gb_error *error = GUARDED(gb_error);
    gb_solver *solver = NULL;
    EXPECT(gb_kernel_accepts(kernel, setup, error) == GB_OK);
    EXPECT(gb_kernel_estimate_bytes(kernel, setup) > 0);
    EXPECT(gb_solver_create(kernel, setup, 0, &solver, error) == GB_OK);
    EXPECT(gb_solver_prepare(solver, error) == GB_OK);
    EXPECT(gb_solver_search(solver, request, error) == GB_OK);
    EXPECT(gb_solver_setup(solver)->query == setup->query && gb_solver_bytes(solver) > 0);
    uint8_t explored[LOCK_CODES] = {0};
    EXPECT(!gb_solver_explored(solver, explored) || memchr(explored, 1, sizeof explored) != NULL);

    gb_result *result = GUARDED(gb_result);
    *result = *gb_solver_result(solver);
    EXPECT(gb_verify(setup, kernel->exact, request, result, NULL, error) == GB_OK);
    const int64_t target = request->target.row * setup->grid->cols + request->target.col;
    const int64_t distance = setup->query != GB_FIELD      ? result->distance
                             : setup->problem == GB_OCTILE ? result->wide_field[target]
                                                           : result->field[target];
    printf(" %s=%" PRId64, gb_query_name(setup->query), distance);
    if (setup->query == GB_FIELD) {
        EXPECT(gb_reference_field(setup->grid, setup->problem, request, result, error) == GB_OK);
        printf(" finite=%" PRId64, result->reached);
    }
    gb_solver_poison(solver);
    EXPECT(gb_verify(setup, true, request, gb_solver_result(solver), NULL, error) == GB_WRONG);
    gb_solver_destroy(solver);
}

static void try_problem(gb_problem problem)
{
    const gb_problem_info *info = gb_problem_describe(problem);
    gb_error *error = GUARDED(gb_error);
    gb_problem parsed = GB_PROBLEM_COUNT;
    EXPECT(gb_problem_parse(info->name, &parsed, error) == GB_OK && parsed == problem);
    printf("problem %d is %s: queries=%" PRIu32 " has_values=%d walls_block=%d\n", (int)problem,
           info->name, info->queries, info->has_values, info->walls_block);

    const bool is_lock = problem == GB_LOCK;
    gb_grid *grid = GUARDED(gb_grid);
    EXPECT(gb_grid_create(grid, is_lock ? 1 : ROWS, is_lock ? LOCK_CODES : COLS, info->has_values,
                          error) == GB_OK);
    fill_grid(grid, problem);
    EXPECT(gb_problem_check_grid(problem, grid, error) == GB_OK);

    gb_request *request = GUARDED(gb_request);
    gb_answer *answer = GUARDED(gb_answer);
    *request = (gb_request){GUARDED(gb_cell), problem != GB_BUILDINGS, {0, 4}};
    EXPECT(gb_reference_answer(grid, problem, request, answer, error) == GB_OK);
    EXPECT(gb_verify_bytes(grid->rows, grid->cols, problem, GB_PAIR) > 0);
    printf("  walls=%" PRId64 " distance=%" PRId64 " site=%" PRId64 ",%" PRId64 "\n",
           gb_grid_count_walls(grid), answer->distance, answer->site.row, answer->site.col);

    gb_setup *setup = GUARDED(gb_setup);
    const char *const names[] = {info->baseline, "auto"};
    for (int i = 0; i < 2; i++) {
        const gb_kernel *kernel = gb_kernel_find(names[i]);
        printf("  %s:", kernel->name);
        for (int query = 0; query < GB_QUERY_COUNT; query++) {
            *setup = (gb_setup){.grid = grid, .problem = problem, .query = (gb_query)query};
            setup->threads = 1;
            if (gb_kernel_supports(kernel, problem, setup->query)) {
                solve(kernel, setup, request);
            }
        }
        putchar('\n');
    }
    gb_grid_free(grid);
}

static void try_names(void)
{
    gb_error *error = GUARDED(gb_error);
    for (int number = 0; number < GB_ISA_COUNT; number++) {
        gb_isa isa = GB_ISA_COUNT;
        EXPECT(gb_isa_parse(gb_isa_name((gb_isa)number), &isa, error) == GB_OK);
        printf("isa %d is %s\n", (int)isa, gb_isa_name(isa));
    }
    EXPECT(gb_isa_available(gb_isa_widest()));
    gb_query query = GB_PAIR;
    EXPECT(gb_query_parse("FIELD", &query, error) == GB_OK && query == GB_FIELD);
    for (const gb_kernel *const *kernel = gb_kernels(); *kernel != NULL; kernel++) {
        EXPECT(gb_kernel_find((*kernel)->name) == *kernel);
        EXPECT((*kernel)->abi_version == GB_ABI_VERSION && (*kernel)->size >= sizeof **kernel);
    }

    gb_spec *spec = GUARDED(gb_spec);
    char text[64];
    EXPECT(gb_spec_parse("maze:seed=3: braid=0.5", spec, error) == GB_OK);
    gb_spec_format(spec, text, sizeof text);
    printf("%s has %" PRId32 " options, and seed %s\n", text, spec->option_count,
           gb_spec_find(spec, "seed"));
    EXPECT(gb_spec_check_keys(spec, "seed", error) == GB_INVALID && error->status == GB_INVALID);
    EXPECT(strstr(error->message, "braid") != NULL);
}

int main(void)
{
    try_names();
    for (int problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        try_problem((gb_problem)problem);
    }
    int64_t distance = 0;
    const gb_cell from = {0, 0};
    const gb_cell to = {0, 4};
    EXPECT(gb_solve(GB_GRID4, walls, ROWS, COLS, from, to, &distance, NULL) == GB_OK);
    printf("distance=%" PRId64 " wheels=%" PRId32 " bytes=%" PRIu64 "\n", distance,
           gb_lock_wheels(LOCK_CODES), gb_grid_bytes(ROWS, COLS, true));
    return 0;
}

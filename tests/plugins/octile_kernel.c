/* A slow `octile` kernel for tiny maps, with a fault in one combination of query, threads and
 * instruction set. Each of the options `query`, `threads`, `isa` (as numbers) and `column` (of the
 * target) narrows where the fault is. `error` is added to the distances there, and `prepare` and
 * `search` are statuses to return. With `log`, each search prints its combination and target. */
#include <gridbench/kernel.h>

typedef struct workspace {
    const gb_setup *setup;
    int64_t *distances;
} workspace;

static bool matches(const gb_setup *setup, const char *key, double value)
{
    return gb_option_number(setup, key, value) == value;
}

static int fault(const gb_setup *setup, const char *key)
{
    const bool here = matches(setup, "query", setup->query) && matches(setup, "isa", setup->isa) &&
                      matches(setup, "threads", setup->threads);
    return here ? (int)gb_option_number(setup, key, 0) : 0;
}

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    workspace *work = gb_allocate(setup, 1, sizeof *work);
    int64_t *distances = gb_allocate(setup, gb_grid_cells(setup->grid), sizeof *distances);
    if (work == NULL || distances == NULL) {
        return gb_out_of_memory(error);
    }
    *work = (workspace){setup, distances};
    *state = work;
    return GB_FAIL(error, (gb_status)fault(setup, "prepare"), "prepare says no");
}

/* The least distance of a cell by way of a neighbour, and that neighbour. */
static int64_t best_way_in(const workspace *work, gb_cell to, gb_cell *from)
{
    const gb_grid *grid = work->setup->grid;
    int64_t best = GB_NO_ROUTE;
    for (int move = 0; move < 9; move++) {
        const gb_cell at = {to.row + move / 3 - 1, to.col + move % 3 - 1};
        if (move == 4 || !gb_grid_is_open(grid, at.row, at.col) ||
            !gb_grid_is_open(grid, at.row, to.col) || !gb_grid_is_open(grid, to.row, at.col)) {
            continue;
        }
        const int64_t before = work->distances[at.row * grid->cols + at.col];
        const int64_t after = before + (move % 2 == 1 ? GB_OCTILE_STRAIGHT : GB_OCTILE_DIAGONAL);
        if (before >= 0 && (best < 0 || after < best)) {
            best = after;
            *from = at;
        }
    }
    return best;
}

/* Fills in the distances from `start`. For a route that is its target, so that the path can be
 * written from its source. */
static void spread(const workspace *work, gb_cell start)
{
    const gb_grid *grid = work->setup->grid;
    memset(work->distances, -1, (size_t)gb_grid_cells(grid) * sizeof *work->distances);
    work->distances[start.row * grid->cols + start.col] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (int64_t i = 0; i < gb_grid_cells(grid); i++) {
            gb_cell cell = {i / grid->cols, i % grid->cols};
            const int64_t best =
                gb_grid_is_open(grid, cell.row, cell.col) ? best_way_in(work, cell, &cell) : -1;
            if (best >= 0 && (work->distances[i] < 0 || best < work->distances[i])) {
                work->distances[i] = best;
                changed = true;
            }
        }
    }
}

static gb_status search(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    const workspace *work = state;
    const gb_setup *setup = work->setup;
    const int64_t cols = setup->grid->cols;
    gb_cell at = request->sources[0];
    if (gb_option_number(setup, "log", 0) != 0) {
        printf("search %d,%d,%d %d\n", (int)setup->query, (int)setup->isa, (int)setup->threads,
               (int)request->target.col);
    }
    const bool in_column = matches(setup, "column", (double)request->target.col);
    const int wrong_by = in_column ? fault(setup, "error") : 0;
    result->reached = gb_grid_cells(setup->grid);
    if (setup->query == GB_FIELD) {
        spread(work, at);
        memcpy(result->wide_field, work->distances, (size_t)result->reached * sizeof(int64_t));
        result->wide_field[0] += wrong_by;
    } else {
        spread(work, request->target);
        result->distance = work->distances[at.row * cols + at.col] + wrong_by;
    }
    if (setup->query == GB_PATH) {
        result->path[0] = at;
        for (result->path_length = 1; work->distances[at.row * cols + at.col] > 0;) {
            best_way_in(work, at, &at);
            result->path[result->path_length++] = at;
        }
    }
    return GB_FAIL(error, (gb_status)(in_column ? fault(setup, "search") : 0), "search says no");
}

static const gb_kernel kernel = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "slow",
    .problems = GB_BIT(GB_OCTILE),
    .queries = GB_ALL_QUERIES,
    .threaded = true,
    .exact = true,
    .prepare = prepare,
    .search = search,
    .max_cells = 1000,
};

GB_PLUGIN(&kernel);

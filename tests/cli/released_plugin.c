/* A plugin that released.bats compiles against the headers of release 1.0. It fills in every member
 * of that release's gb_kernel and uses every member of the structs that it is handed, so a member
 * that has moved gives a wrong answer or a crash. It solves `grid4` and `terrain` by relaxing every
 * cell until none improves. */
#include <gridbench/kernel.h>

typedef struct workspace {
    const gb_setup *setup;
    int32_t *distances;
} workspace;

static const gb_cell steps[] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static uint64_t estimate_bytes(const gb_setup *setup)
{
    return sizeof(workspace) + (uint64_t)gb_grid_cells(setup->grid) * sizeof(int32_t);
}

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    if (gb_option_number(setup, "answer", 42) != 42) {
        return GB_FAIL(error, GB_INVALID, "the option answer must be 42");
    }
    if (setup->threads < 1 || setup->isa < GB_ISA_SCALAR ||
        (setup->problem != GB_GRID4 && setup->problem != GB_TERRAIN)) {
        abort();
    }
    int32_t *distances = gb_allocate(setup, gb_grid_cells(setup->grid), sizeof *distances);
    workspace *work = distances != NULL ? malloc(sizeof *work) : NULL;
    if (work == NULL) {
        return gb_out_of_memory(error);
    }
    *work = (workspace){setup, distances};
    *state = work;
    return GB_OK;
}

/* The distance of `cell` by way of its neighbour in `direction`; GB_NO_ROUTE if that has none. */
static int32_t distance_via(const workspace *work, gb_cell cell, int direction)
{
    const gb_grid *grid = work->setup->grid;
    const gb_cell from = {cell.row + steps[direction].row, cell.col + steps[direction].col};
    if (!gb_grid_is_open(grid, from.row, from.col) || gb_grid_is_wall(grid, cell.row, cell.col)) {
        return GB_NO_ROUTE;
    }
    const int32_t before = work->distances[from.row * grid->cols + from.col];
    const int32_t cost =
        work->setup->problem == GB_TERRAIN ? grid->values[cell.row * grid->cols + cell.col] : 1;
    return before == GB_NO_ROUTE ? GB_NO_ROUTE : before + cost;
}

/* Returns whether any distance has improved. */
static bool relax_all(const workspace *work)
{
    const gb_grid *grid = work->setup->grid;
    bool improved = false;
    for (int64_t index = 0; index < gb_grid_cells(grid); index++) {
        for (int direction = 0; direction < 4; direction++) {
            const gb_cell cell = {index / grid->cols, index % grid->cols};
            const int32_t distance = distance_via(work, cell, direction);
            if ((uint32_t)distance < (uint32_t)work->distances[index]) {
                work->distances[index] = distance;
                improved = true;
            }
        }
    }
    return improved;
}

static void trace_path(const workspace *work, gb_cell cell, gb_result *result)
{
    const int64_t cols = work->setup->grid->cols;
    result->path_length = 0;
    while (result->distance != GB_NO_ROUTE && result->path_length < result->path_capacity) {
        memmove(result->path + 1, result->path, (size_t)result->path_length++ * sizeof cell);
        result->path[0] = cell;
        const int32_t distance = work->distances[cell.row * cols + cell.col];
        if (distance == 0) {
            return;
        }
        int direction = 0;
        while (direction < 3 && distance_via(work, cell, direction) != distance) {
            direction++;
        }
        cell = (gb_cell){cell.row + steps[direction].row, cell.col + steps[direction].col};
    }
}

static gb_status search(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    const workspace *work = state;
    const gb_grid *grid = work->setup->grid;
    const size_t bytes = (size_t)gb_grid_cells(grid) * sizeof(int32_t);
    if (result->threads != 1 || result->isa != GB_ISA_SCALAR) {
        return GB_FAIL(error, GB_INVALID, "threads and isa are not 1 and scalar on entry");
    }
    memset(work->distances, GB_NO_ROUTE, bytes);
    for (int64_t i = 0; i < request->source_count; i++) {
        const gb_cell source = request->sources[i];
        if (gb_grid_is_open(grid, source.row, source.col)) {
            work->distances[source.row * grid->cols + source.col] = 0;
        }
    }
    while (relax_all(work)) {
    }
    result->reached = 0;
    for (int64_t index = 0; index < gb_grid_cells(grid); index++) {
        result->reached += work->distances[index] != GB_NO_ROUTE;
    }
    if (work->setup->query == GB_FIELD) {
        memcpy(result->field, work->distances, bytes);
        return GB_OK;
    }
    result->distance = work->distances[request->target.row * grid->cols + request->target.col];
    if (work->setup->query == GB_PATH) {
        trace_path(work, request->target, result);
    }
    return GB_OK;
}

static void explored(const void *state, uint8_t *cells)
{
    const workspace *work = state;
    for (int64_t index = 0; index < gb_grid_cells(work->setup->grid); index++) {
        cells[index] = work->distances[index] != GB_NO_ROUTE;
    }
}

static const gb_kernel released = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "released",
    .description = "built against release 1.0",
    .problems = GB_BIT(GB_GRID4) | GB_BIT(GB_TERRAIN),
    .queries = GB_ALL_QUERIES,
    .threaded = false,
    .exact = true,
    .prepare = prepare,
    .search = search,
    .release = free,
    .max_cells = 5000,
    .estimate_bytes = estimate_bytes,
    .explored = explored,
    .option_keys = "answer",
    .isas = 0,
};

GB_PLUGIN(&released);

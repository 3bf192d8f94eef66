/* The yardstick: a plain breadth-first search, so that it feels a busy machine as kernels do.
 *
 * It shares no code with them on purpose. If it did, a change that slowed them would slow it too,
 * and would pass for drift. Do not improve it: runs of different releases are compared by it. */
#include "bench/calibration/calibration.h"

typedef struct yardstick {
    const gb_grid *grid;
    gb_cell *queue;
} yardstick;

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    yardstick *made = gb_allocate(setup, 1, sizeof *made);
    gb_cell *queue = gb_allocate(setup, gb_grid_cells(setup->grid), sizeof *queue);
    if (made == NULL || queue == NULL) {
        return gb_out_of_memory(error);
    }
    *made = (yardstick){setup->grid, queue};
    *state = made;
    return GB_OK;
}

static inline void visit(const yardstick *self, gb_result *result, int64_t row, int64_t col,
                         int32_t distance)
{
    const int64_t index = row * self->grid->cols + col;
    if (gb_grid_is_open(self->grid, row, col) && result->field[index] == GB_NO_ROUTE) {
        result->field[index] = distance;
        self->queue[result->reached++] = (gb_cell){row, col};
    }
}

/* Aligned, so that its loops fall on the same cache lines however the code around it grows. */
__attribute__((aligned(64))) static gb_status search(void *state, const gb_request *request,
                                                     gb_result *result, gb_error *error)
{
    (void)error;
    const yardstick *self = state;
    memset(result->field, 0xFF, (size_t)gb_grid_cells(self->grid) * sizeof *result->field);
    result->reached = 0;
    visit(self, result, request->sources[0].row, request->sources[0].col, 0);
    for (int64_t head = 0; head < result->reached; head++) {
        const gb_cell cell = self->queue[head];
        const int32_t next = result->field[cell.row * self->grid->cols + cell.col] + 1;
        visit(self, result, cell.row - 1, cell.col, next);
        visit(self, result, cell.row, cell.col - 1, next);
        visit(self, result, cell.row, cell.col + 1, next);
        visit(self, result, cell.row + 1, cell.col, next);
    }
    return GB_OK;
}

const gb_kernel gb_yardstick = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "yardstick",
    .description = "fixed work that shows how the machine's speed drifts",
    .problems = GB_BIT(GB_YARDSTICK_PROBLEM),
    .queries = GB_BIT(GB_FIELD),
    .exact = true,
    .prepare = prepare,
    .search = search,
};

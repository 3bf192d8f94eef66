/* A breadth-first search written for `grid4` alone, which shares no code with the library.
 * scripts/baseline-check.sh times it beside queue-bfs, to show what serving many problems costs.
 *
 * The grid is padded with walls, and a byte for each cell says whether it is closed: a wall, or
 * seen. */
#include <gridbench/kernel.h>

/* A cell's index in the padded grid, and in the field. */
typedef struct entry {
    int32_t padded, index;
} entry;

typedef struct standalone {
    const gb_grid *grid;
    int32_t stride, size;
    uint8_t *walls, *closed;
    entry *queue;
} standalone;

static int32_t padded_index(const standalone *self, gb_cell cell)
{
    return (int32_t)((cell.row + 1) * self->stride + cell.col + 1);
}

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    standalone *self = *state = gb_allocate(setup, 1, sizeof *self);
    if (self == NULL) {
        return gb_out_of_memory(error);
    }
    const gb_grid *grid = self->grid = setup->grid;
    self->stride = (int32_t)grid->cols + 2;
    self->size = (int32_t)(grid->rows + 2) * self->stride;
    self->walls = gb_allocate(setup, self->size, 1);
    self->closed = gb_allocate(setup, self->size, 1);
    self->queue = gb_allocate(setup, gb_grid_cells(grid), sizeof *self->queue);
    if (self->walls == NULL || self->closed == NULL || self->queue == NULL) {
        return gb_out_of_memory(error);
    }
    memset(self->walls, 1, (size_t)self->size);
    for (int64_t row = 0; row < grid->rows; row++) {
        for (int64_t col = 0; col < grid->cols; col++) {
            self->walls[padded_index(self, (gb_cell){row, col})] = gb_grid_is_wall(grid, row, col);
        }
    }
    return GB_OK;
}

static inline entry *visit(uint8_t *closed, entry cell, entry *tail)
{
    if (!closed[cell.padded]) {
        closed[cell.padded] = 1;
        *tail++ = cell;
    }
    return tail;
}

static gb_status search(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    (void)error;
    const standalone self = *(const standalone *)state;
    const int32_t cols = (int32_t)self.grid->cols;
    int32_t *const field = result->field;
    memcpy(self.closed, self.walls, (size_t)self.size);
    if (field != NULL) {
        memset(field, GB_NO_ROUTE, (size_t)gb_grid_cells(self.grid) * sizeof *field);
    }
    entry *tail = self.queue;
    for (int64_t i = 0; i < request->source_count; i++) {
        const gb_cell source = request->sources[i];
        const entry cell = {padded_index(&self, source), (int32_t)(source.row * cols + source.col)};
        tail = visit(self.closed, cell, tail);
    }
    const int32_t target = field == NULL ? padded_index(&self, request->target) : -1;
    result->distance = GB_NO_ROUTE;
    const entry *head = self.queue;
    for (int32_t level = 0; head < tail && result->distance == GB_NO_ROUTE; level++) {
        for (const entry *level_end = tail; head < level_end; head++) {
            const entry cell = *head;
            if (field != NULL) {
                field[cell.index] = level;
            } else if (cell.padded == target) {
                result->distance = level;
                break;
            }
            tail = visit(self.closed, (entry){cell.padded + 1, cell.index + 1}, tail);
            tail = visit(self.closed, (entry){cell.padded + self.stride, cell.index + cols}, tail);
            tail = visit(self.closed, (entry){cell.padded - 1, cell.index - 1}, tail);
            tail = visit(self.closed, (entry){cell.padded - self.stride, cell.index - cols}, tail);
        }
    }
    result->reached = tail - self.queue;
    return GB_OK;
}

static const gb_kernel standalone_bfs = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "standalone-bfs",
    .description = "a breadth-first search written for grid4 alone",
    .problems = GB_BIT(GB_GRID4),
    .queries = GB_BIT(GB_PAIR) | GB_BIT(GB_FIELD),
    .exact = true,
    .prepare = prepare,
    .search = search,
    .max_cells = INT32_MAX / 4, /* with its padding, a single row is three times as large */
};

GB_PLUGIN(&standalone_bfs);

/* Where every move costs 1, a field is right exactly when each cell obeys a local rule: a wall has
 * no distance, an open source has 0, and any other cell has one more than its nearest neighbour, or
 * none if no neighbour has one. Distances then fall by 1 along some route to a source, so none is
 * too small, and by induction none is too large. A rank needs only the row beyond each end of a
 * strip, which its owner sends. A `pair` is held to the same rule as far out as its answer. */
#include "bench/mpi/verify.h"

#include "kernels/core/problem_descriptor.h"

enum { TAG_FIRST_ROW = 100, TAG_LAST_ROW, POISONED_DISTANCE = -0x5a5a5a5a };

typedef struct checker {
    const gb_local_strips *local;
    const gb_local_result *result;
    bool diagonals;
    int64_t horizon;  /* beyond this distance, a cell may be unfinished */
    gb_cell *sources; /* in row-major order */
    size_t source_count;
    int32_t *row_above, *row_below; /* from the neighbouring strips */
} checker;

static int compare_cells(const void *first, const void *second)
{
    const gb_cell *a = first, *b = second;
    if (a->row != b->row) {
        return a->row < b->row ? -1 : 1;
    }
    return (a->col > b->col) - (a->col < b->col);
}

static const int32_t *own_row(const checker *check, int64_t strip, int64_t row)
{
    const gb_local_strips *local = check->local;
    return check->result->fields[strip] +
           (row - local->strips[strip].first_row) * local->layout.cols;
}

/* As unsigned numbers, distances keep their order and GB_NO_ROUTE is the farthest of all. */
static uint32_t nearer(uint32_t nearest, const int32_t *row, int64_t col, int64_t cols)
{
    return row != NULL && col >= 0 && col < cols ? MIN((uint32_t)row[col], nearest) : nearest;
}

/* `window` is the cell's row between the rows above and below it, which are NULL off the grid. */
static int64_t through_neighbours(const checker *check, const int32_t *const window[3], int64_t col)
{
    const int64_t cols = check->local->layout.cols;
    uint32_t nearest = UINT32_MAX;
    for (int side = -1; side <= 1; side += 2) {
        nearest = nearer(nearest, window[1], col + side, cols);
        nearest = nearer(nearest, window[1 + side], col, cols);
        if (check->diagonals) {
            nearest = nearer(nearest, window[1 + side], col - 1, cols);
            nearest = nearer(nearest, window[1 + side], col + 1, cols);
        }
    }
    return nearest > INT32_MAX ? GB_NO_ROUTE : (int64_t)nearest + 1;
}

static bool is_beyond(const checker *check, int64_t distance)
{
    return distance == GB_NO_ROUTE || distance > check->horizon;
}

static gb_status wrong_cell(gb_cell cell, int64_t actual, int64_t expected, const char *why,
                            gb_error *error)
{
    return GB_FAIL(error, GB_WRONG, "cell %lld,%lld has distance %lld, but %s, it should have %lld",
                   (long long)cell.row, (long long)cell.col, (long long)actual, why,
                   (long long)expected);
}

static gb_status check_row(const checker *check, const gb_strip *strip, int64_t row,
                           const int32_t *const window[3], gb_error *error)
{
    for (int64_t col = 0; col < strip->grid.cols; col++) {
        const gb_cell cell = {row, col};
        const int64_t actual = window[1][col];
        if (gb_grid_is_wall(&strip->grid, row - strip->top_row, col)) {
            if (actual != GB_NO_ROUTE) {
                return wrong_cell(cell, actual, GB_NO_ROUTE, "as a wall", error);
            }
        } else if (actual != 0 || bsearch(&cell, check->sources, check->source_count, sizeof cell,
                                          compare_cells) == NULL) {
            const int64_t expected = through_neighbours(check, window, col);
            if (actual != expected && !(is_beyond(check, actual) && is_beyond(check, expected))) {
                return wrong_cell(cell, actual, expected, "by its neighbours", error);
            }
        }
    }
    return GB_OK;
}

static gb_status check_strip(const checker *check, int64_t index, gb_error *error)
{
    const gb_strip *strip = &check->local->strips[index];
    const int32_t *above = strip->first_row > 0 ? check->row_above : NULL;
    const int32_t *below = strip->end_row < check->local->layout.rows ? check->row_below : NULL;
    gb_status status = GB_OK;
    for (int64_t row = strip->first_row; status == GB_OK && row < strip->end_row; row++) {
        const int32_t *const window[3] = {
            row > strip->first_row ? own_row(check, index, row - 1) : above,
            own_row(check, index, row),
            row + 1 < strip->end_row ? own_row(check, index, row + 1) : below};
        status = check_row(check, strip, row, window, error);
    }
    return status;
}

/* Messages of one tag arrive in the order they were sent, which is the order of the strips. */
static gb_status check_strips(const checker *check, gb_error *error)
{
    const gb_local_strips *local = check->local;
    const gb_ring *ring = &local->ring;
    const int cols = (int)local->layout.cols;
    MPI_Request *sends = g_malloc0_n(2 * (size_t)local->count, sizeof(MPI_Request));
    for (int64_t i = 0; i < local->count; i++) {
        const gb_strip *strip = &local->strips[i];
        MPI_Isend(own_row(check, i, strip->first_row), cols, MPI_INT32_T,
                  strip->first_row > 0 ? ring->above : MPI_PROC_NULL, TAG_FIRST_ROW, MPI_COMM_WORLD,
                  &sends[2 * i]);
        MPI_Isend(own_row(check, i, strip->end_row - 1), cols, MPI_INT32_T,
                  strip->end_row < local->layout.rows ? ring->below : MPI_PROC_NULL, TAG_LAST_ROW,
                  MPI_COMM_WORLD, &sends[2 * i + 1]);
    }
    /* After a fault the rows are still received, or their senders would wait for ever. */
    gb_status status = GB_OK;
    for (int64_t i = 0; i < local->count; i++) {
        const gb_strip *strip = &local->strips[i];
        MPI_Recv(check->row_above, cols, MPI_INT32_T,
                 strip->first_row > 0 ? ring->above : MPI_PROC_NULL, TAG_LAST_ROW, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
        MPI_Recv(check->row_below, cols, MPI_INT32_T,
                 strip->end_row < local->layout.rows ? ring->below : MPI_PROC_NULL, TAG_FIRST_ROW,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (status == GB_OK) {
            status = check_strip(check, i, error);
        }
    }
    for (int64_t i = 0; i < 2 * local->count; i++) {
        MPI_Wait(&sends[i], MPI_STATUS_IGNORE);
    }
    g_free(sends);
    return status;
}

static gb_status check_sources(const checker *check, gb_error *error)
{
    for (size_t i = 0; i < check->source_count; i++) {
        const gb_cell source = check->sources[i];
        const int64_t index = gb_local_strips_find_row(check->local, source.row);
        if (index < 0) {
            continue;
        }
        const gb_strip *strip = &check->local->strips[index];
        const int32_t actual = own_row(check, index, source.row)[source.col];
        if (actual != 0 &&
            !gb_grid_is_wall(&strip->grid, source.row - strip->top_row, source.col)) {
            return wrong_cell(source, actual, 0, "as a source", error);
        }
    }
    return GB_OK;
}

/* Collective. Every rank's answer is compared with the field, wherever the target is. */
static gb_status check_answer(const checker *check, gb_cell target, gb_error *error)
{
    const int64_t index = gb_local_strips_find_row(check->local, target.row);
    const int64_t proved =
        gb_ring_sum(index >= 0 ? own_row(check, index, target.row)[target.col] : 0);
    if (check->result->distance != proved) {
        return GB_FAIL(error, GB_WRONG, "the answer is %lld, but the target has distance %lld",
                       (long long)check->result->distance, (long long)proved);
    }
    return GB_OK;
}

gb_status gb_local_strips_verify(const gb_local_strips *local, gb_problem problem, gb_query query,
                                 const gb_request *request, const gb_local_result *result,
                                 gb_error *error)
{
    const size_t cols = (size_t)local->layout.cols, count = (size_t)request->source_count;
    const checker check = {.local = local,
                           .result = result,
                           .diagonals = gb_problem_has_diagonals(problem),
                           .horizon = query == GB_PAIR && result->distance >= 0 ? result->distance
                                                                                : INT64_MAX,
                           .sources = g_memdup2(request->sources, count * sizeof(gb_cell)),
                           .source_count = count,
                           .row_above = malloc(cols * sizeof(int32_t)),
                           .row_below = malloc(cols * sizeof(int32_t))};
    qsort(check.sources, check.source_count, sizeof(gb_cell), compare_cells);

    const gb_ring *ring = &local->ring;
    const bool has_room = check.row_above != NULL && check.row_below != NULL;
    const bool right =
        gb_ring_agree(ring, has_room ? GB_OK : gb_out_of_memory(error), error) == GB_OK &&
        gb_ring_agree(ring, check_sources(&check, error), error) == GB_OK &&
        gb_ring_agree(ring, check_strips(&check, error), error) == GB_OK &&
        gb_ring_agree(ring, check_answer(&check, request->target, error), error) == GB_OK;
    g_free(check.sources);
    free(check.row_above);
    free(check.row_below);
    return right ? GB_OK : error->status;
}

void gb_local_strips_poison(const gb_local_strips *local, gb_local_result *result)
{
    for (int64_t i = 0; i < local->count; i++) {
        const gb_strip *strip = &local->strips[i];
        const int64_t cells = (strip->end_row - strip->first_row) * local->layout.cols;
        for (int64_t cell = 0; cell < cells; cell++) {
            result->fields[i][cell] = POISONED_DISTANCE;
        }
    }
    result->distance = POISONED_DISTANCE;
    result->reached = POISONED_DISTANCE;
}

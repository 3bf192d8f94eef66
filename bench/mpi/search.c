/* Level-synchronous breadth-first search over many ranks.
 *
 * A superstep advances each strip that has a frontier by as many levels as its halo is deep
 * (strip_search.c), and then trades updates with the two neighbouring ranks. That is all the
 * waiting there is.
 *
 * To learn that the search is over, ranks start a poll (a non-blocking reduction) every few
 * supersteps, and read its result only when the next one is due. By then it has long arrived. All
 * read the same result in the same superstep, so all stop together, a few empty supersteps late. */
#include "bench/mpi/search.h"

#include "bench/mpi/strip_search.h"
#include "kernels/core/arena.h"

enum { SUPERSTEPS_PER_POLL = 8 };

/* A poll takes the largest of each of these over the ranks. */
enum { POLL_ACTIVE_STRIPS, POLL_DISTANCE, POLL_WORK, POLL_SIZE };

struct gb_search {
    const gb_local_strips *local;
    gb_arena arena;
    gb_strip_search *strips;
    /* The strips whose frontier is not empty. In a maze that is very few of them. */
    gb_strip_search **active;
    int64_t active_count;
    gb_workspace workspace;
    gb_local_result result;
    const int32_t *target; /* its place in the field, if this rank owns it */
    int64_t polled_work;   /* the work done before the last poll */
    int64_t critical_work;
};

uint64_t gb_search_estimate_bytes(const gb_local_strips *local)
{
    return (uint64_t)gb_local_strips_cells(local) * (sizeof(int32_t) + 1) +
           (uint64_t)local->count * sizeof(gb_strip_search);
}

static bool prepare_strips(gb_search *search, gb_problem problem)
{
    const gb_local_strips *local = search->local;
    const gb_setup setup = {.allocator = &search->arena.allocator};
    int32_t *field = gb_allocate(&setup, gb_local_strips_cells(local), sizeof *field);
    search->strips = gb_allocate(&setup, local->count, sizeof *search->strips);
    search->active = gb_allocate(&setup, local->count, sizeof(gb_strip_search *));
    search->result.fields = gb_allocate(&setup, local->count, sizeof(int32_t *));
    if (field == NULL || search->strips == NULL || search->active == NULL ||
        search->result.fields == NULL) {
        return false;
    }
    for (int64_t i = 0; i < local->count; i++) {
        const gb_strip *strip = &local->strips[i];
        if (!gb_strip_search_prepare(&search->strips[i], local, i, problem, setup.allocator,
                                     field)) {
            return false;
        }
        search->result.fields[i] = field + (strip->first_row - strip->top_row) * strip->grid.cols;
        field += gb_grid_cells(&strip->grid);
    }
    return true;
}

gb_status gb_search_create(const gb_local_strips *local, gb_problem problem, gb_search **search,
                           gb_error *error)
{
    *search = g_malloc0_n(1, sizeof **search);
    (*search)->local = local;
    gb_arena_init(&(*search)->arena, 0);
    if (!prepare_strips(*search, problem)) {
        gb_search_destroy(*search);
        *search = NULL;
        return gb_out_of_memory(error);
    }
    return GB_OK;
}

/* A source is in one strip, and perhaps in the halos of those on either side. */
static void add_source(gb_search *search, gb_cell source)
{
    const gb_striping *layout = &search->local->layout;
    for (int64_t side = -1; side <= 1; side++) {
        const int64_t row = (source.row / layout->strip_rows + side) * layout->strip_rows;
        if (row >= 0 && row < layout->rows) {
            const int64_t index = gb_local_strips_find_row(search->local, row);
            if (index >= 0) {
                gb_strip_search_add_source(&search->strips[index], source);
            }
        }
    }
}

static void begin(gb_search *search, const gb_request *request)
{
    const gb_local_strips *local = search->local;
    gb_workspace *workspace = &search->workspace;
    workspace->work = workspace->reached = 0;
    workspace->exchange.messages_sent = workspace->exchange.bytes_sent = 0;
    search->polled_work = search->critical_work = search->active_count = 0;
    for (int64_t i = 0; i < local->count; i++) {
        gb_strip_search_reset(&search->strips[i]);
    }
    for (int64_t i = 0; i < request->source_count; i++) {
        add_source(search, request->sources[i]);
    }
    for (int64_t i = 0; i < local->count; i++) {
        if (search->strips[i].frontier.count > 0) {
            search->active[search->active_count++] = &search->strips[i];
        }
    }
    const int64_t owner = gb_local_strips_find_row(local, request->target.row);
    search->target = NULL;
    if (owner >= 0) {
        const int64_t row = request->target.row - local->strips[owner].first_row;
        search->target =
            search->result.fields[owner] + row * local->layout.cols + request->target.col;
    }
}

static void apply_updates(gb_search *search, gb_direction direction)
{
    const gb_words *message = &search->workspace.exchange.incoming[direction];
    for (size_t offset = 0; offset < message->count;) {
        gb_strip_search *self = &search->strips[gb_update_destination(message->items + offset)];
        const bool was_idle = self->frontier.count == 0;
        offset += gb_strip_search_receive(self, message->items + offset, direction);
        if (was_idle && self->frontier.count > 0) {
            search->active[search->active_count++] = self;
        }
    }
}

static void run_superstep(gb_search *search, int32_t level)
{
    int64_t still_active = 0;
    for (int64_t i = 0; i < search->active_count; i++) {
        gb_strip_search *self = search->active[i];
        gb_strip_search_advance(self, level, search->local->layout.halo, &search->workspace);
        if (self->frontier.count > 0) {
            search->active[still_active++] = self;
        }
    }
    search->active_count = still_active;
    gb_exchange_halos(&search->workspace.exchange, &search->local->ring);
    apply_updates(search, GB_UPWARD);
    apply_updates(search, GB_DOWNWARD);
}

static void fill_in_poll(gb_search *search, int64_t poll[POLL_SIZE])
{
    poll[POLL_ACTIVE_STRIPS] = search->active_count;
    poll[POLL_DISTANCE] = search->target != NULL ? *search->target : GB_NO_ROUTE;
    poll[POLL_WORK] = search->workspace.work - search->polled_work;
    search->polled_work = search->workspace.work;
}

/* True if the search is over. */
static bool read_poll(gb_search *search, gb_query query, const int64_t poll[POLL_SIZE])
{
    search->critical_work += poll[POLL_WORK];
    search->result.distance = poll[POLL_DISTANCE];
    return poll[POLL_ACTIVE_STRIPS] == 0 ||
           (query == GB_PAIR && poll[POLL_DISTANCE] != GB_NO_ROUTE);
}

gb_status gb_search_run(gb_search *search, gb_query query, const gb_request *request,
                        gb_error *error)
{
    const int32_t halo = search->local->layout.halo;
    int64_t poll[POLL_SIZE];
    bool over = false;
    begin(search, request);
    for (int32_t level = 0; !over && level <= INT32_MAX - SUPERSTEPS_PER_POLL * halo;) {
        MPI_Request pending;
        fill_in_poll(search, poll);
        MPI_Iallreduce(MPI_IN_PLACE, poll, POLL_SIZE, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD,
                       &pending);
        for (int step = 0; step < SUPERSTEPS_PER_POLL; step++, level += halo) {
            run_superstep(search, level);
        }
        MPI_Wait(&pending, MPI_STATUS_IGNORE);
        over = read_poll(search, query, poll);
    }
    /* The last poll is waited for, so the search has ended everywhere when it ends on any rank. */
    fill_in_poll(search, poll);
    MPI_Allreduce(MPI_IN_PLACE, poll, POLL_SIZE, MPI_INT64_T, MPI_MAX, MPI_COMM_WORLD);
    search->result.reached = search->workspace.reached;
    if (!read_poll(search, query, poll)) {
        return GB_FAIL(error, GB_TOO_LARGE, "a distance passes 2^31, which mpi-bfs cannot hold");
    }
    return GB_OK;
}

gb_local_result *gb_search_result(gb_search *search)
{
    return &search->result;
}

gb_search_cost gb_search_last_cost(const gb_search *search)
{
    const gb_workspace *workspace = &search->workspace;
    return (gb_search_cost){workspace->exchange.messages_sent, workspace->exchange.bytes_sent,
                            workspace->work, search->critical_work};
}

uint64_t gb_search_bytes(const gb_search *search)
{
    const gb_exchange *exchange = &search->workspace.exchange;
    uint64_t words = search->workspace.spare.capacity;
    for (int direction = 0; direction < GB_DIRECTION_COUNT; direction++) {
        words += exchange->outgoing[direction].capacity + exchange->incoming[direction].capacity;
    }
    for (int64_t i = 0; i < search->local->count; i++) {
        words += search->strips[i].frontier.capacity;
    }
    return search->arena.bytes + words * sizeof(uint32_t);
}

void gb_search_destroy(gb_search *search)
{
    if (search == NULL) {
        return;
    }
    for (int64_t i = 0; search->strips != NULL && i < search->local->count; i++) {
        g_free(search->strips[i].frontier.items);
    }
    g_free(search->workspace.spare.items);
    gb_exchange_free(&search->workspace.exchange);
    gb_arena_free(&search->arena);
    g_free(search);
}

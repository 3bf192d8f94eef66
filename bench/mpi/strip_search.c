/* Advances one strip by several levels without a message from its neighbours.
 *
 * A route of k moves that ends in a strip's own rows stays within k rows of them. So if a strip
 * knows the frontier in a halo k rows deep, it can run the single-machine inner loop for k levels
 * and its own rows come out exact. Its halos do not: routes from further out are missing. They are
 * put right by an update from the strip that owns them.
 *
 * An update needs only the last two levels. The last is the new frontier. The one before it walls
 * off all older cells, since no move changes a distance by more than 1. */
#include "bench/mpi/strip_search.h"

/* An update is these three words, then the nodes of the older level, then those of the frontier. */
enum { DESTINATION, OLDER_COUNT, FRONTIER_COUNT, HEADER_WORDS };

GB_INLINE bool is_within(gb_node_range range, gb_node node)
{
    return node - range.first < range.count;
}

static gb_node start_of_row(const gb_strip_search *self, int64_t row)
{
    return gb_node_at(self->marks.padded.moves, (gb_cell){row - self->strip->top_row, 0});
}

static gb_node_range rows_between(const gb_strip_search *self, int64_t first_row, int64_t end_row)
{
    const gb_node first = start_of_row(self, first_row);
    return (gb_node_range){first, start_of_row(self, end_row) - first};
}

bool gb_strip_search_prepare(gb_strip_search *self, const gb_local_strips *local, int64_t index,
                             gb_problem problem, gb_allocator *allocator, int32_t *field)
{
    const gb_strip *strip = self->strip = &local->strips[index];
    self->field = field;
    self->setup = (gb_setup){.grid = &strip->grid,
                             .problem = problem,
                             .query = GB_FIELD,
                             .threads = 1,
                             .allocator = allocator};
    if (!gb_marks_prepare(&self->marks, &self->setup, 1)) {
        return false;
    }
    const int64_t first = strip->first_row, end = strip->end_row;
    const int64_t depth = MIN(end - first, local->layout.halo);
    const int64_t number = first / local->layout.strip_rows;
    self->own = rows_between(self, first, end);
    if (first > 0) {
        self->boundaries[GB_UPWARD] =
            (gb_boundary){start_of_row(self, first), rows_between(self, first, first + depth),
                          (uint32_t)((number - 1) / local->ring.size)};
    }
    if (end < local->layout.rows) {
        self->boundaries[GB_DOWNWARD] =
            (gb_boundary){start_of_row(self, end), rows_between(self, end - depth, end),
                          (uint32_t)((number + 1) / local->ring.size)};
    }
    return true;
}

void gb_strip_search_reset(gb_strip_search *self)
{
    gb_marks_forget(&self->marks, 1);
    gb_clear_field(self->field, gb_grid_cells(&self->strip->grid));
    self->frontier.count = 0;
}

/* `kind` is the problem as a constant, where speed matters. */
GB_INLINE gb_bfs bfs_of(const gb_strip_search *self, gb_problem kind)
{
    gb_bfs bfs =
        gb_bfs_for(&self->marks, &(gb_request){0}, &(gb_result){.field = self->field}, kind);
    bfs.parents = NULL;
    return bfs;
}

void gb_strip_search_add_source(gb_strip_search *self, gb_cell source)
{
    source.row -= self->strip->top_row;
    if (gb_grid_contains(&self->strip->grid, source.row, source.col)) {
        const gb_request request = {.sources = &source, .source_count = 1};
        gb_node *tail = gb_words_reserve(&self->frontier, 1);
        self->frontier.count +=
            (size_t)(gb_bfs_start(bfs_of(self, self->setup.problem), &request, tail) - tail);
    }
}

/* Copies the nodes that are in `range` to `out`, which may be the list itself, numbering them from
 * `origin`. Returns how many there are. */
static uint32_t select_nodes(const gb_words *nodes, gb_node_range range, gb_node origin,
                             gb_node *out)
{
    const gb_node *items = nodes->items;
    uint32_t count = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        const gb_node node = items[i];
        out[count] = node - origin;
        count += is_within(range, node);
    }
    return count;
}

static uint32_t count_nodes(const gb_words *nodes, gb_node_range range)
{
    uint32_t count = 0;
    for (size_t i = 0; i < nodes->count; i++) {
        count += is_within(range, nodes->items[i]);
    }
    return count;
}

static void pack_update(const gb_boundary *boundary, const gb_words *older,
                        const gb_words *frontier, gb_words *message)
{
    uint32_t *update = gb_words_reserve(message, HEADER_WORDS + older->count + frontier->count);
    gb_node *end = update + HEADER_WORDS;
    update[DESTINATION] = boundary->neighbour;
    end += update[OLDER_COUNT] = select_nodes(older, boundary->edge, boundary->origin, end);
    end += update[FRONTIER_COUNT] = select_nodes(frontier, boundary->edge, boundary->origin, end);
    if (end > update + HEADER_WORDS) {
        message->count += (size_t)(end - update);
    }
}

GB_INLINE void expand(gb_bfs bfs, const gb_words *from, int32_t level, gb_words *to)
{
    to->count = 0;
    gb_node *start = gb_words_reserve(to, from->count * (size_t)gb_degree(bfs.moves));
    gb_node *end = start;
    for (size_t i = 0; i < from->count; i++) {
        end = gb_bfs_expand(bfs, from->items[i], level, end);
    }
    to->count = (size_t)(end - start);
}

/* A function of its own, so that the inner loop has all the registers. */
__attribute__((noinline)) static void
expand_level(const gb_strip_search *self, const gb_words *from, int32_t level, gb_words *to)
{
    if (self->setup.problem == GB_GRID4) {
        expand(bfs_of(self, GB_GRID4), from, level, to);
    } else {
        expand(bfs_of(self, GB_GRID8), from, level, to);
    }
}

void gb_strip_search_advance(gb_strip_search *self, int32_t level, int32_t halo,
                             gb_workspace *workspace)
{
    gb_words *newer = &self->frontier, *older = &workspace->spare;
    for (int32_t step = 0; step < halo; step++) {
        workspace->work += (int64_t)newer->count;
        workspace->reached += count_nodes(newer, self->own);
        expand_level(self, newer, level + step, older);
        gb_words *const latest = older;
        older = newer;
        newer = latest;
    }
    for (int direction = 0; direction < GB_DIRECTION_COUNT; direction++) {
        if (self->boundaries[direction].edge.count > 0) {
            pack_update(&self->boundaries[direction], older, newer,
                        &workspace->exchange.outgoing[direction]);
        }
    }
    if (newer != &self->frontier) {
        gb_words_reserve(&self->frontier, newer->count);
    }
    self->frontier.count = select_nodes(newer, self->own, 0, self->frontier.items);
}

uint32_t gb_update_destination(const uint32_t *update)
{
    return update[DESTINATION];
}

size_t gb_strip_search_receive(gb_strip_search *self, const uint32_t *update,
                               gb_direction direction)
{
    const gb_bfs bfs = bfs_of(self, self->setup.problem);
    const gb_node origin =
        self->boundaries[direction == GB_UPWARD ? GB_DOWNWARD : GB_UPWARD].origin;
    const size_t count = (size_t)update[OLDER_COUNT] + update[FRONTIER_COUNT];
    gb_words_reserve(&self->frontier, update[FRONTIER_COUNT]);
    for (size_t i = 0; i < count; i++) {
        const gb_node node = origin + update[HEADER_WORDS + i];
        gb_bfs_claim(bfs, node, node);
        if (i >= update[OLDER_COUNT]) {
            self->frontier.items[self->frontier.count++] = node;
        }
    }
    return HEADER_WORDS + count;
}

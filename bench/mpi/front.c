/* Advances one strip by several levels with no word from its neighbours.
 *
 * A route of k moves that ends in a strip's own rows stays within k rows of them. So if a strip
 * knows the frontier in a halo k rows deep, it can run the single-machine inner loop for k levels
 * and its own rows come out exact. Its halos do not: routes from further out are missing. They are
 * put right by a parcel from the strip that owns them.
 *
 * A parcel needs only the last two levels. The last is the new frontier. The one before it walls
 * off all older cells, since no move changes a distance by more than 1. */
#include "bench/mpi/front.h"

/* A parcel is these three words, then the nodes of the older level, then those of the frontier. */
enum { ADDRESSEE, OLDER_COUNT, FRONTIER_COUNT, HEADING_WORDS };

GB_INLINE bool is_within(gb_node_range range, gb_node node)
{
    return node - range.first < range.count;
}

static gb_node start_of_row(const gb_front *front, int64_t row)
{
    return gb_node_at(front->marks.padded.moves, (gb_cell){row - front->strip->top_row, 0});
}

static gb_node_range rows_between(const gb_front *front, int64_t first_row, int64_t end_row)
{
    const gb_node first = start_of_row(front, first_row);
    return (gb_node_range){first, start_of_row(front, end_row) - first};
}

bool gb_front_prepare(gb_front *front, const gb_share *share, int64_t index, gb_problem problem,
                      gb_allocator *allocator, int32_t *field)
{
    const gb_strip *strip = front->strip = &share->strips[index];
    front->field = field;
    front->setup = (gb_setup){.grid = &strip->grid,
                              .problem = problem,
                              .query = GB_FIELD,
                              .threads = 1,
                              .allocator = allocator};
    if (!gb_marks_prepare(&front->marks, &front->setup, 1)) {
        return false;
    }
    const int64_t first = strip->first_row, end = strip->end_row;
    const int64_t depth = end - first < share->layout.halo ? end - first : share->layout.halo;
    const int64_t number = first / share->layout.strip_rows;
    front->own = rows_between(front, first, end);
    if (first > 0) {
        front->seams[GB_UPWARD] =
            (gb_seam){start_of_row(front, first), rows_between(front, first, first + depth),
                      (uint32_t)((number - 1) / share->ring.size)};
    }
    if (end < share->layout.rows) {
        front->seams[GB_DOWNWARD] =
            (gb_seam){start_of_row(front, end), rows_between(front, end - depth, end),
                      (uint32_t)((number + 1) / share->ring.size)};
    }
    return true;
}

void gb_front_reset(gb_front *front)
{
    gb_marks_forget(&front->marks, 1);
    gb_clear_field(front->field, gb_grid_cells(&front->strip->grid));
    front->frontier.count = 0;
}

/* `kind` is the problem as a constant, where speed matters. */
GB_INLINE gb_bfs wave_of(const gb_front *front, gb_problem kind)
{
    gb_bfs wave =
        gb_bfs_for(&front->marks, &(gb_request){0}, &(gb_result){.field = front->field}, kind);
    wave.parents = NULL;
    return wave;
}

void gb_front_add_source(gb_front *front, gb_cell source)
{
    source.row -= front->strip->top_row;
    if (gb_grid_contains(&front->strip->grid, source.row, source.col)) {
        const gb_request request = {.sources = &source, .source_count = 1};
        gb_node *tail = gb_words_reserve(&front->frontier, 1);
        front->frontier.count +=
            (size_t)(gb_bfs_start(wave_of(front, front->setup.problem), &request, tail) - tail);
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

static void post(const gb_seam *seam, const gb_words *older, const gb_words *frontier,
                 gb_words *message)
{
    uint32_t *parcel = gb_words_reserve(message, HEADING_WORDS + older->count + frontier->count);
    gb_node *end = parcel + HEADING_WORDS;
    parcel[ADDRESSEE] = seam->neighbour;
    end += parcel[OLDER_COUNT] = select_nodes(older, seam->edge, seam->origin, end);
    end += parcel[FRONTIER_COUNT] = select_nodes(frontier, seam->edge, seam->origin, end);
    if (end > parcel + HEADING_WORDS) {
        message->count += (size_t)(end - parcel);
    }
}

GB_INLINE void expand(gb_bfs wave, const gb_words *from, int32_t level, gb_words *to)
{
    to->count = 0;
    gb_node *start = gb_words_reserve(to, from->count * (size_t)gb_degree(wave.moves));
    gb_node *end = start;
    for (size_t i = 0; i < from->count; i++) {
        end = gb_bfs_expand(wave, from->items[i], level, end);
    }
    to->count = (size_t)(end - start);
}

/* A function of its own, so that the inner loop has all the registers. */
__attribute__((noinline)) static void expand_level(const gb_front *front, const gb_words *from,
                                                   int32_t level, gb_words *to)
{
    if (front->setup.problem == GB_GRID4) {
        expand(wave_of(front, GB_GRID4), from, level, to);
    } else {
        expand(wave_of(front, GB_GRID8), from, level, to);
    }
}

void gb_front_advance(gb_front *front, int32_t level, int32_t halo, gb_workspace *workspace)
{
    gb_words *newer = &front->frontier, *older = &workspace->spare;
    for (int32_t step = 0; step < halo; step++) {
        workspace->work += (int64_t)newer->count;
        workspace->reached += count_nodes(newer, front->own);
        expand_level(front, newer, level + step, older);
        gb_words *const latest = older;
        older = newer;
        newer = latest;
    }
    for (int direction = 0; direction < GB_DIRECTION_COUNT; direction++) {
        if (front->seams[direction].edge.count > 0) {
            post(&front->seams[direction], older, newer, &workspace->mail.outgoing[direction]);
        }
    }
    if (newer != &front->frontier) {
        gb_words_reserve(&front->frontier, newer->count);
    }
    front->frontier.count = select_nodes(newer, front->own, 0, front->frontier.items);
}

uint32_t gb_parcel_addressee(const uint32_t *parcel)
{
    return parcel[ADDRESSEE];
}

size_t gb_front_receive(gb_front *front, const uint32_t *parcel, gb_direction direction)
{
    const gb_bfs wave = wave_of(front, front->setup.problem);
    const gb_node origin = front->seams[direction == GB_UPWARD ? GB_DOWNWARD : GB_UPWARD].origin;
    const size_t count = (size_t)parcel[OLDER_COUNT] + parcel[FRONTIER_COUNT];
    gb_words_reserve(&front->frontier, parcel[FRONTIER_COUNT]);
    for (size_t i = 0; i < count; i++) {
        const gb_node node = origin + parcel[HEADING_WORDS + i];
        gb_bfs_claim(wave, node, node);
        if (i >= parcel[OLDER_COUNT]) {
            front->frontier.items[front->frontier.count++] = node;
        }
    }
    return HEADING_WORDS + count;
}

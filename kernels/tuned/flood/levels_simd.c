/* The flood's levels: which tile is visited next, and by which thread.
 *
 * Each thread owns bands of tiles, and only a tile's owner writes to it. A flood that crosses into
 * another's band is passed on in a letter. A level is then a few rounds of flooding and reading
 * letters, and ends when no letter is sent. */
#include "kernels/tuned/flood/tile.h"

/* Asks the owner of a tile to take it on, and perhaps to visit it in this level. */
typedef struct letter {
    gb_place place;
    bool wake;
} letter;

/* One thread's view of the search. */
typedef struct flooder {
    flood *flood;
    flood_worker *worker;
    gb_member member;
    flood_post *post; /* the one being filled */
    int32_t level;
} flooder;

static int32_t owner_of(const flooder *self, gb_place place)
{
    return (place.row >> self->flood->band_shift) % self->member.team;
}

/* Makes room for `more` tiles in each of the thread's lists, or stops the search. */
GB_INLINE bool make_room(const flooder *self, int64_t more)
{
    const gb_setup *setup = self->flood->setup;
    if (gb_places_reserve(&self->worker->live, setup, more) &&
        gb_places_reserve(&self->worker->queue, setup, more)) {
        return true;
    }
    self->worker->out_of_memory = self->post->stop = true;
    return false;
}

/* Takes on one of this thread's own tiles. */
GB_INLINE void meet(const flooder *self, gb_place place, bool wake)
{
    flood_tile *tile = &self->flood->tiles[index_of(self->flood, place)];
    if (!is_met(self->flood, tile)) {
        GB_UNROLL
        for (int side = 0; side < 8; side++) {
            atomic_store_explicit(&tile->edges[side / 4][side % 4], 0, memory_order_relaxed);
        }
        tile->first_level = NOT_ENTERED;
        tile->steps = 0;
        tile->queued = tile->full = false;
        atomic_store_explicit(&tile->search, self->flood->search, memory_order_release);
        gb_places_push(&self->worker->live, place);
    }
    gb_list *queue = &self->worker->queue;
    gb_places(queue)[queue->count] = place;
    queue->count += wake & !tile->queued;
    tile->queued |= wake;
}

static void send_letter(const flooder *self, int side, letter news)
{
    gb_list *letters = &self->post->letters[side];
    if (gb_list_reserve(self->flood->setup, letters, 1, sizeof news)) {
        ((letter *)letters->items)[letters->count++] = news;
    } else {
        self->worker->out_of_memory = self->post->stop = true;
    }
}

/* A tile's visited cells, brought up to this level: the first time, it records the last level in
 * its planes and grows by a cell. */
GB_INLINE flood_bits enter_level(const flooder *self, int64_t index)
{
    const flood *grid = self->flood;
    flood_tile *tile = &grid->tiles[index];
    static const flood_bits nothing = {0};
    if (tile->first_level == NOT_ENTERED) {
        tile->first_level = self->level;
        if (grid->plane_count > TRIED_PLANE) {
            grid->planes[index * grid->plane_count + TRIED_PLANE] = nothing;
        }
        return nothing;
    }
    const flood_bits *visited = &grid->cells[index].visited;
    if (tile->first_level + tile->steps == self->level) {
        return *visited;
    }
    const uint32_t step = ++tile->steps;
    if (grid->plane_count > 0) {
        flood_bits *plane = &grid->planes[index * grid->plane_count + __builtin_ctz(step)];
        const flood_bits *before = (step & (step - 1)) == 0 ? &nothing : plane;
        GB_UNROLL
        for (int i = 0; i < VECTORS; i++) {
            plane->rows[i] = before->rows[i] ^ visited->rows[i];
        }
    }
    return dilate(visited);
}

/* Meets the neighbours that have a bit in `which`, waking those that have a bit in `wakes`. */
static void tell_neighbours(const flooder *self, gb_place place, uint32_t which, uint32_t wakes)
{
    /* Where the newest tile is visited first, this order sends the flood toward the target. */
    const gb_place target = self->flood->target_tile;
    int sides[4];
    gb_moves_toward(target.row - place.row, target.col - place.col, sides);
    uint32_t ranks = 0;
    GB_UNROLL
    for (int rank = 0; rank < 4; rank++) {
        ranks |= (which >> sides[rank] & 1) << rank;
    }
    for (; ranks != 0; ranks &= ranks - 1) {
        const int side = sides[__builtin_ctz(ranks)];
        const letter news = {gb_place_beside(place, side), (wakes >> side & 1) != 0};
        if (self->member.team > 1 && (news.place.row ^ place.row) >> self->flood->band_shift != 0) {
            send_letter(self, side, news);
        } else {
            meet(self, news.place, news.wake);
        }
    }
}

static void visit(const flooder *self, gb_place place)
{
    flood *grid = self->flood;
    const int64_t index = index_of(grid, place);
    const int64_t beside[4] = {-grid->stride, grid->stride, -1, 1};
    const int now = self->level & 1;
    flood_tile *tile = &grid->tiles[index];
    uint32_t arriving[4];
    uint32_t dry[4]; /* open cells just beyond each side, not yet visited */
    uint32_t unmet = 0;
    GB_UNROLL
    for (int side = 0; side < 4; side++) {
        const flood_tile *next = tile + beside[side];
        const uint32_t met = 0 - (uint32_t)is_met(grid, next);
        const uint32_t paid =
            met & atomic_load_explicit(&next->edges[1 - now][side ^ 1], memory_order_relaxed);
        const uint32_t wet =
            met & atomic_load_explicit(&next->edges[now][side ^ 1], memory_order_relaxed);
        arriving[side] = paid | (wet & tile->open_edges[side]);
        dry[side] = next->open_edges[side ^ 1] & ~(paid | wet);
        unmet |= (~met & (uint32_t)!next->outside) << side;
    }
    flood_cells *cells = &grid->cells[index];
    flood_bits visited = enter_level(self, index);
    add_edges(&visited, arriving);
    flood_tile_bits(&visited, &cells->open);
    cells->visited = visited;
    tile->full = is_full(&visited);
    tile->queued = false;

    uint32_t edges[4];
    uint32_t touched = 0;
    uint32_t wakes = 0;
    read_edges(&visited, edges);
    GB_UNROLL
    for (int side = 0; side < 4; side++) {
        atomic_store_explicit(&tile->edges[now][side], edges[side], memory_order_relaxed);
        touched |= (uint32_t)(edges[side] != 0) << side;
        wakes |= (uint32_t)((edges[side] & dry[side]) != 0) << side;
    }
    tell_neighbours(self, place, (touched & unmet) | wakes, wakes);
    if (place.row == grid->target_tile.row && place.col == grid->target_tile.col &&
        has_cell(&cells->visited, grid->request->target)) {
        grid->distance = self->level;
        self->post->stop = true;
    }
}

/* A field takes the oldest tile first, which revisits least. A pair takes the newest, which may
 * reach the target long before the level is done. */
static void drain_queue(const flooder *self)
{
    gb_list *queue = &self->worker->queue;
    const bool newest_first = self->flood->field == NULL;
    int64_t taken = 0;
    while (taken < queue->count && !self->post->stop && make_room(self, 4)) {
        visit(self, gb_places(queue)[newest_first ? --queue->count : taken++]);
    }
    queue->count = 0;
}

static int64_t count_visited(const flood *grid, gb_place place)
{
    const int64_t index = index_of(grid, place);
    const int64_t rows = gb_min(SIDE, grid->grid->rows - (int64_t)place.row * SIDE);
    const int64_t cols = gb_min(SIDE, grid->grid->cols - (int64_t)place.col * SIDE);
    if (grid->tiles[index].full) {
        return rows * cols;
    }
    gb_lanes counts = {0};
    for (uint32_t i = 0; i < VECTORS && grid->tiles[index].first_level != NOT_ENTERED; i++) {
        const gb_lanes on_grid = (gb_lanes)(lanes_counting() * VECTORS + i < (uint32_t)rows);
        counts += lanes_count_bits(grid->cells[index].visited.rows[i] & on_grid &
                                   UINT32_MAX >> (SIDE - cols));
    }
    return lanes_sum_bytes(counts, 0, GB_LANES - 1);
}

/* Drops the tiles that are full, queues the others, and adds the sources that cost this level. */
static void start_level(const flooder *self)
{
    const flood *grid = self->flood;
    gb_list *live = &self->worker->live;
    const int64_t count = live->count;
    live->count = 0;
    if (!make_room(self, count)) {
        return;
    }
    for (int64_t i = 0; i < count; i++) {
        const gb_place place = gb_places(live)[i];
        if (grid->tiles[index_of(grid, place)].full) {
            self->worker->reached += count_visited(grid, place);
        } else {
            gb_places_push(live, place);
            meet(self, place, true);
        }
    }
    for (int64_t i = 0; self->level <= 1 && i < grid->request->source_count; i++) {
        const gb_cell source = grid->request->sources[i];
        const gb_place place = place_of(source);
        if (gb_grid_is_wall(grid->grid, source.row, source.col) == (self->level == 1) &&
            owner_of(self, place) == self->member.index && make_room(self, 1)) {
            flood_cells *cells = &grid->cells[index_of(grid, place)];
            meet(self, place, true);
            cells->visited = enter_level(self, index_of(grid, place));
            add_cell(&cells->visited, source);
        }
    }
}

static void read_letters(const flooder *self, int parity)
{
    const int32_t team = self->member.team;
    for (int side = GB_NORTH; side <= GB_SOUTH; side++) {
        const int32_t sender = (self->member.index + (side == GB_NORTH ? 1 : team - 1)) % team;
        const gb_list *letters = &self->flood->workers[sender].posts[parity].letters[side];
        for (int64_t i = 0; i < letters->count && make_room(self, 1); i++) {
            const letter *news = (const letter *)letters->items + i;
            meet(self, news->place, news->wake);
        }
    }
}

void GB_SIMD(gb_flood_run)(flood *self, gb_member member)
{
    flood_worker *worker = &self->workers[member.index];
    flooder me = {self, worker, member, NULL, -1};
    worker->live.count = 0;
    worker->queue.count = 0;
    worker->reached = 0;
    worker->out_of_memory = false;
    bool mail = false;
    bool going = true;
    for (int parity = 0; going; parity = 1 - parity) {
        me.post = &worker->posts[parity];
        me.post->letters[GB_NORTH].count = me.post->letters[GB_SOUTH].count = 0;
        me.post->stop = false;
        if (mail) {
            read_letters(&me, 1 - parity);
        } else {
            me.level++;
            start_level(&me);
        }
        drain_queue(&me);
        me.post->busy = worker->live.count > 0;
        gb_barrier_wait(&self->barrier, member.team);

        bool busy = me.level == 0; /* a source on a wall is still to come */
        bool stop = false;
        mail = false;
        for (int32_t i = 0; i < member.team; i++) {
            const flood_post *post = &self->workers[i].posts[parity];
            mail |= post->letters[GB_NORTH].count + post->letters[GB_SOUTH].count > 0;
            busy |= post->busy;
            stop |= post->stop;
        }
        going = !stop && (mail || busy);
    }
    for (int64_t i = 0; i < worker->live.count; i++) {
        worker->reached += count_visited(self, gb_places(&worker->live)[i]);
    }
}

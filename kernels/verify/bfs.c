/* The verifier's search for unit costs: one frontier after another, and one bit a cell.
 *
 * A cell's bit is set once it is closed: a wall, or visited. A word holds a tile of 8 x 8 cells, so
 * that a frontier running in any direction keeps to few cache lines. A band of closed tiles lies
 * above the grid and one below it, and one such tile separates each band from the next. A cell is
 * known by the number of its bit, which for a lock is simply the code. */
#include "kernels/verify/internal.h"

enum { TILE = 8, TILE_BITS = 64, BFS_BATCH = 1024 };

typedef struct bit_bfs {
    const gb_grid *grid;
    gb_problem problem;
    int64_t band; /* the bits in one row of tiles */
    int64_t words;
    uint64_t *closed;
    uint64_t *sums; /* `buildings`, by bit: each visit adds its distance */
    gb_verifier_array frontier, next;
} bit_bfs;

static int64_t tiles_across(int64_t cols)
{
    return (cols + TILE - 1) / TILE + 1;
}

static int64_t count_words(int64_t rows, int64_t cols, gb_problem problem)
{
    if (gb_rules_turn(problem)) {
        return (cols + 63) / 64;
    }
    return ((rows + TILE - 1) / TILE + 2) * tiles_across(cols) + 1;
}

uint64_t gb_reference_bfs_bytes(int64_t rows, int64_t cols, gb_problem problem)
{
    const uint64_t planes = gb_rules_seek_site(problem) ? 3 + TILE_BITS : 1;
    return (uint64_t)count_words(rows, cols, problem) * planes * sizeof(uint64_t);
}

static int64_t bit_of(const bit_bfs *self, gb_cell cell)
{
    if (gb_rules_turn(self->problem)) {
        return cell.col;
    }
    return (cell.row / TILE + 1) * self->band + (cell.col / TILE + 1) * TILE_BITS +
           cell.row % TILE * TILE + cell.col % TILE;
}

GB_SPECIALISED bool has_bit(const uint64_t *words, int64_t bit)
{
    return (words[bit >> 6] >> (bit & 63) & 1) != 0;
}

/* Closes the walls and nothing else. False if out of memory. */
static bool init_search(bit_bfs *self, const gb_grid *grid, gb_problem problem)
{
    *self = (bit_bfs){.grid = grid,
                      .problem = problem,
                      .band = tiles_across(grid->cols) * TILE_BITS,
                      .words = count_words(grid->rows, grid->cols, problem)};
    const size_t bytes = (size_t)self->words * sizeof *self->closed;
    self->closed = malloc(bytes);
    if (self->closed == NULL) {
        return false;
    }
    if (gb_rules_turn(problem)) {
        memcpy(self->closed, grid->walls, bytes);
        return true;
    }
    memset(self->closed, 0xff, bytes);
    for (int64_t row = 0; row < grid->rows; row++) {
        const uint64_t *walls = grid->walls + row * grid->row_words;
        uint64_t *tile = self->closed + bit_of(self, (gb_cell){row, 0}) / TILE_BITS;
        for (int64_t col = 0; col < grid->cols; col += TILE) {
            *tile++ ^= (~walls[col >> 6] >> (col & 63) & 0xff) << (row % TILE * TILE);
        }
    }
    return true;
}

static void free_search(bit_bfs *self)
{
    free(self->closed);
    free(self->sums);
    free(self->frontier.items);
    free(self->next.items);
}

/* Lists the cells one move from `bit`, closed or not, and returns how many there are. */
GB_SPECIALISED int list_neighbours(const bit_bfs *self, gb_move_rule moves, int64_t bit,
                                   int64_t neighbours[GB_MAX_LEGAL_MOVES])
{
    if (moves == GB_RULE_TURN) {
        return gb_list_turns(self->grid->cols, bit, neighbours);
    }
    /* A move out of a tile enters the next tile at its opposite edge. */
    const int64_t col = bit & (TILE - 1);
    const int64_t row = bit >> 3 & (TILE - 1);
    const int64_t next_tile = TILE_BITS - TILE;
    const int64_t next_band = self->band - TILE_BITS;
    const int64_t across[3] = {-1 - (col == 0) * next_tile, 0, 1 + (col == TILE - 1) * next_tile};
    const int64_t down[3] = {-TILE - (row == 0) * next_band, 0,
                             TILE + (row == TILE - 1) * next_band};
    const int count = gb_count_directions(moves);
#pragma GCC unroll 8
    for (int i = 0; i < count; i++) {
        neighbours[i] =
            bit + down[gb_neighbour_steps[i].row + 1] + across[gb_neighbour_steps[i].col + 1];
    }
    return count;
}

/* Closes the frontier's open neighbours, which become the frontier. False if out of memory. */
GB_SPECIALISED bool advance(bit_bfs *self, gb_move_rule moves)
{
    const bit_bfs fixed = *self;
    const int64_t *frontier = fixed.frontier.items;
    for (int64_t i = 0; i < fixed.frontier.count;) {
        if (!gb_verifier_array_reserve(&self->next, BFS_BATCH * GB_MAX_LEGAL_MOVES,
                                       sizeof(int64_t))) {
            return false;
        }
        int64_t *next = self->next.items;
        int64_t count = self->next.count;
        const int64_t end =
            i + BFS_BATCH < fixed.frontier.count ? i + BFS_BATCH : fixed.frontier.count;
        for (; i < end; i++) {
            int64_t neighbours[GB_MAX_LEGAL_MOVES];
            const int degree = list_neighbours(&fixed, moves, frontier[i], neighbours);
#pragma GCC unroll 8
            for (int j = 0; j < degree; j++) {
                /* Always written, and kept if it was open: no branch to mispredict. */
                next[count] = neighbours[j];
                count += !has_bit(fixed.closed, neighbours[j]);
                fixed.closed[neighbours[j] >> 6] |= UINT64_C(1) << (neighbours[j] & 63);
            }
        }
        self->next.count = count;
    }
    self->frontier = self->next;
    self->next = (gb_verifier_array){fixed.frontier.items, 0, fixed.frontier.capacity};
    return true;
}

/* Searches from `source` until the open cell `target` closes. With `adds_sums`, searches to the end
 * instead, and adds each distance to `sums`. False if out of memory. */
GB_SPECIALISED bool run_levels(bit_bfs *self, gb_move_rule moves, bool adds_sums, int64_t source,
                               int64_t target, int64_t *distance)
{
    if (!gb_verifier_array_reserve(&self->frontier, 1, sizeof source)) {
        return false;
    }
    ((int64_t *)self->frontier.items)[self->frontier.count++] = source;
    self->closed[source >> 6] |= UINT64_C(1) << (source & 63);
    for (int64_t level = 0; self->frontier.count > 0; level++) {
        if (adds_sums) {
            for (int64_t i = 0; i < self->frontier.count; i++) {
                /* NOLINTNEXTLINE(*ArraySubscript): the count rises only past a written entry */
                self->sums[((const int64_t *)self->frontier.items)[i]] += (uint64_t)level;
            }
        } else if (has_bit(self->closed, target)) {
            *distance = level;
            return true;
        }
        if (!advance(self, moves)) {
            return false;
        }
    }
    return true;
}

/* Gives each kind of move a loop of its own. False if out of memory. */
static bool find_distance(bit_bfs *self, int64_t source, int64_t target, int64_t *distance)
{
    switch (gb_rules_of[self->problem].moves) {
    case GB_RULE_STRAIGHT:
        return run_levels(self, GB_RULE_STRAIGHT, false, source, target, distance);
    case GB_RULE_ANY_DIAGONAL:
        return run_levels(self, GB_RULE_ANY_DIAGONAL, false, source, target, distance);
    case GB_RULE_TURN:
        return run_levels(self, GB_RULE_TURN, false, source, target, distance);
    case GB_RULE_CLEAR_DIAGONAL:
    case GB_RULE_ROLL:
        break; /* see gb_reference_bfs_takes */
    }
    __builtin_unreachable();
}

bool gb_reference_bfs_takes(gb_problem problem)
{
    const gb_rules rules = gb_rules_of[problem];
    return rules.cost == GB_RULE_PER_MOVE &&
           (rules.moves == GB_RULE_STRAIGHT || rules.moves == GB_RULE_ANY_DIAGONAL ||
            rules.moves == GB_RULE_TURN);
}

gb_status gb_reference_bfs(const gb_grid *grid, gb_problem problem, const gb_request *request,
                           gb_answer *answer, gb_error *error)
{
    bit_bfs self;
    bool has_memory = init_search(&self, grid, problem);
    const int64_t source = bit_of(&self, request->sources[0]);
    const int64_t target = bit_of(&self, request->target);
    has_memory = has_memory && find_distance(&self, source, target, &answer->distance);
    free_search(&self);
    return has_memory ? GB_OK : gb_verifier_out_of_memory(error);
}

/* Sums the distances from all buildings. Leaves in `sites`, which starts zeroed, the bits of the
 * land that they all reach. False if out of memory. */
static bool visit_buildings(bit_bfs *self, const uint64_t *walls, uint64_t *sites)
{
    const gb_grid *grid = self->grid;
    bool is_first = true;
    uint64_t any_site = 1;
    for (int64_t i = 0; i < gb_grid_cells(grid) && any_site != 0; i++) {
        if (grid->values[i] != GB_BUILDING) {
            continue;
        }
        const int64_t building = bit_of(self, (gb_cell){i / grid->cols, i % grid->cols});
        if (!run_levels(self, GB_RULE_STRAIGHT, true, building, 0, NULL)) {
            return false;
        }
        any_site = 0;
        for (int64_t word = 0; word < self->words; word++) {
            sites[word] = self->closed[word] & (is_first ? ~walls[word] : sites[word]);
            any_site |= sites[word];
            self->closed[word] = walls[word];
        }
        is_first = false;
    }
    return true;
}

static void choose_site(const bit_bfs *self, const uint64_t *sites, gb_answer *answer)
{
    for (int64_t row = 0; row < self->grid->rows; row++) {
        for (int64_t col = 0; col < self->grid->cols; col++) {
            const int64_t bit = bit_of(self, (gb_cell){row, col});
            if (has_bit(sites, bit) && self->sums[bit] < (uint64_t)answer->distance) {
                *answer = (gb_answer){(int64_t)self->sums[bit], {row, col}};
            }
        }
    }
}

gb_status gb_reference_site(const gb_grid *grid, gb_problem problem, gb_answer *answer,
                            gb_error *error)
{
    bit_bfs self;
    bool has_memory = init_search(&self, grid, problem);
    const size_t words = (size_t)self.words;
    uint64_t *walls = calloc(words, sizeof *walls);
    uint64_t *sites = calloc(words, sizeof *sites);
    self.sums = calloc(words * TILE_BITS, sizeof *self.sums);
    has_memory = has_memory && walls != NULL && sites != NULL && self.sums != NULL;
    if (has_memory) {
        memcpy(walls, self.closed, words * sizeof *walls);
        has_memory = visit_buildings(&self, walls, sites);
    }
    if (has_memory) {
        choose_site(&self, sites, answer);
    }
    free(walls);
    free(sites);
    free_search(&self);
    return has_memory ? GB_OK : gb_verifier_out_of_memory(error);
}

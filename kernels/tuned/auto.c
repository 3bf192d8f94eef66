/* auto: hands each grid to the kernel that suits it.
 *
 * It goes by the problem, the query, the grid's shape and its texture (texture.h), and searches
 * nothing in `prepare`. Where those cannot tell whether a route will be direct, relay.c finds out
 * in mid-search. The thresholds are about where two kernels cross; the preset `auto` tries them. */
#include <gridbench/registry.h>

#include "kernels/tuned/common/basics.h"
#include "kernels/tuned/common/delegate.h"
#include "kernels/tuned/relay.h"
#include "kernels/tuned/texture.h"

/* On a narrower grid, the textbook kernel's frontier is too short to improve on. */
enum { LEAST_WIDTH = 7 };

/* What the choice goes by. */
typedef struct view {
    const gb_setup *setup;
    gb_texture texture;
    int64_t cells, width; /* the width is the shorter side */
    int32_t threads;      /* as many as the grid can keep busy */
    bool field;
} view;

static view view_of(const gb_setup *setup, gb_texture texture)
{
    enum { WIDTH_A_THREAD = 128, CODES_A_THREAD = 4096 };
    const int64_t cells = gb_grid_cells(setup->grid);
    const int64_t width = gb_min(setup->grid->rows, setup->grid->cols);
    const int64_t useful =
        setup->problem == GB_LOCK ? cells / CODES_A_THREAD : width / WIDTH_A_THREAD;
    const int32_t threads = (int32_t)gb_max(1, gb_min(setup->threads, useful));
    return (view){setup, texture, cells, width, threads, setup->query == GB_FIELD};
}

/* Next to no walls, so that a textbook search mispredicts nothing. */
static bool is_plain(view seen)
{
    return seen.texture.corners < 0.001;
}

/* So narrow that tiles would be mostly padding. */
static bool is_thin(view seen)
{
    return seen.width < (is_plain(seen) && seen.field ? 2 : 1) * LEAST_WIDTH;
}

/* Long passages that seldom branch, in which a frontier is a cell or two. */
static bool is_passages(view seen)
{
    return seen.texture.forks < 0.02 && seen.texture.corners < 0.1;
}

/* A few rows with nothing in the way. */
static bool is_open_band(view seen)
{
    const int64_t rows = seen.setup->grid->rows;
    return rows < 64 && is_plain(seen) && (rows == 1 || !is_passages(seen));
}

/* Branching passages with next to no loops. Wider vectors make up for emptier tiles. */
static bool is_maze(view seen)
{
    const bool wide = seen.setup->isa == GB_ISA_AVX512;
    return seen.texture.forks < (wide && !seen.field ? 0.1 : 0.25) &&
           seen.texture.loops < (wide ? 0.005 : 0.03);
}

/* Scattered walls so dense that, with 4 moves, they cut the grid into small pockets. */
static bool is_pockets(view seen)
{
    return seen.texture.corners > 0.45;
}

/* Open country, or walls in small clumps. Rooms have long walls, and so few corners for their
 * loops. */
static bool is_direct(view seen)
{
    return seen.texture.loops > (seen.texture.corners > 0.05 ? 0.56 : 0.9);
}

static const gb_kernel *for_unit_costs(view seen)
{
    enum { CACHED_CELLS = 1 << 21 };
    const bool four = seen.setup->problem == GB_GRID4;
    if (!seen.field && is_open_band(seen)) {
        return gb_kernel_find("detour"); /* it runs along a row by one carry */
    }
    if (is_thin(seen) || is_passages(seen) || (four && is_pockets(seen))) {
        return gb_kernel_find("queue-bfs");
    }
    if (four && is_maze(seen) && (seen.cells < CACHED_CELLS || (seen.field && seen.threads == 1))) {
        return gb_kernel_find("corridor");
    }
    if (seen.field || seen.texture.loops < (four ? 0.37 : 0.1)) {
        return gb_kernel_find("bitwave");
    }
    return is_plain(seen) || (four && is_direct(seen)) ? gb_kernel_find("detour") : &gb_relay;
}

static const char *for_other_problems(view seen)
{
    const bool wide_field = seen.field && seen.setup->isa == GB_ISA_AVX512 && seen.width > 200;
    switch (seen.setup->problem) {
    case GB_OBSTACLES:
        return seen.width < LEAST_WIDTH || (is_passages(seen) && !wide_field) ? "deque-01"
                                                                              : "bitwave";
    case GB_LOCK:
        return !seen.field ? "bidirectional" : seen.threads > 1 ? "omp-bfs" : "queue-bfs";
    case GB_BUILDINGS:
        return is_thin(seen) || is_passages(seen) ? "queue-bfs" : "multi-bfs";
    case GB_OCTILE:
        return seen.field ? "dijkstra-heap" : "jps";
    case GB_TERRAIN:
        if (seen.width < LEAST_WIDTH || is_passages(seen)) {
            return "dijkstra-heap";
        }
        return seen.threads == 1 && seen.width > 700 ? "dial" : "delta-stepping";
    case GB_TILT:
    case GB_TILT_STOP:
        return seen.width > 200 && seen.texture.corners > 0.05 ? "omp-bfs" : "queue-bfs";
    default:
        return seen.texture.forks > 0.25 ? "astar" : "dijkstra-heap";
    }
}

/* The kernel for this setup, whose threads it may lower. */
static const gb_kernel *choose(gb_setup *setup, gb_texture texture)
{
    const view seen = view_of(setup, texture);
    const bool unit_costs = setup->problem == GB_GRID4 || setup->problem == GB_GRID8;
    const gb_kernel *kernel =
        unit_costs ? for_unit_costs(seen) : gb_kernel_find(for_other_problems(seen));
    if (seen.cells > kernel->max_cells &&
        gb_kernel_supports(gb_kernel_find("bitwave"), setup->problem, setup->query)) {
        kernel = gb_kernel_find("bitwave");
    }
    /* One thread floods straight toward a target, where several would each finish the level. */
    const bool dash = setup->problem == GB_OBSTACLES && !seen.field && !is_pockets(seen);
    if (setup->problem != GB_BUILDINGS) { /* whose threads share buildings, not the grid */
        setup->threads = kernel->threaded && !dash ? seen.threads : 1;
    }
    return kernel;
}

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    gb_setup chosen = *setup;
    /* For these two the query decides, and sampling a lock's one row would read all of it. */
    const bool by_query = setup->problem == GB_LOCK || setup->problem == GB_OCTILE;
    const gb_kernel *kernel =
        choose(&chosen, by_query ? (gb_texture){0} : gb_texture_of(setup->grid));
    if (gb_grid_cells(setup->grid) > kernel->max_cells) {
        return gb_kernel_accepts(kernel, &chosen, error);
    }
    return gb_delegate_prepare(kernel, &chosen, state, error);
}

/* The cells are not there to look at, so this is the most that any choice could need. */
static uint64_t estimate_bytes(const gb_setup *setup)
{
    static const gb_texture extremes[] = {
        {.loops = 0, .forks = 0, .corners = 0},
        {.loops = 0, .forks = 0.1, .corners = 0.3},
        {.loops = 0.6, .forks = 0.8, .corners = 0.1},
        {.loops = 1, .forks = 1, .corners = 0},
    };
    uint64_t most = 0;
    for (size_t i = 0; i < sizeof extremes / sizeof extremes[0]; i++) {
        gb_setup chosen = *setup;
        const uint64_t bytes = choose(&chosen, extremes[i])->estimate_bytes(&chosen);
        most = bytes > most ? bytes : most;
    }
    return most;
}

const gb_kernel gb_auto = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "auto",
    .description = "whichever kernel suits the problem and the look of the grid",
    .problems = GB_BIT(GB_PROBLEM_COUNT) - 1,
    .queries = GB_ALL_QUERIES,
    .threaded = true,
    .exact = true,
    .prepare = prepare,
    .search = gb_delegate_search,
    .release = gb_delegate_release,
    .max_cells = GB_TILED_MAX_CELLS,
    .estimate_bytes = estimate_bytes,
    .explored = gb_delegate_explored,
    .isas = GB_VECTOR_ISAS,
};

/* igraph-bfs: breadth-first search in igraph's C library.
 *
 * A field takes igraph_bfs_simple, which lists the vertices layer by layer, and a pair takes
 * igraph_get_shortest_paths, which stops at the target. Unlike igraph_bfs and igraph_distances,
 * they build no adjacency list in each call. Nothing in igraph searches from several vertices at
 * once: for that, a copy of the graph gets edges from a spare vertex to each source. */
#include <igraph.h>

#include "bench/peers/graph.h"

typedef struct search_state {
    const gb_setup *setup;
    igraph_t graph; /* the cells, then the spare vertex */
    igraph_vector_int_t order, layers, inbound, ends;
} search_state;

static gb_status status_of(igraph_error_t code, gb_error *error)
{
    if (code == IGRAPH_SUCCESS) {
        return GB_OK;
    }
    return GB_FAIL(error, code == IGRAPH_ENOMEM ? GB_NO_MEMORY : GB_SYSTEM, "igraph failed: %s",
                   igraph_strerror(code));
}

static igraph_error_t add_edge(igraph_vector_int_t *ends, int64_t tail, int64_t head)
{
    IGRAPH_CHECK(igraph_vector_int_push_back(ends, tail));
    return igraph_vector_int_push_back(ends, head);
}

static igraph_error_t build_graph(const gb_setup *setup, igraph_t *graph)
{
    const int64_t cells = gb_grid_cells(setup->grid);
    __attribute__((cleanup(igraph_vector_int_destroy))) igraph_vector_int_t ends = {0};
    IGRAPH_CHECK(igraph_vector_int_init(&ends, 0));
    for (uint32_t vertex = 0; vertex < cells; vertex++) {
        gb_arc arcs[GB_PEER_MAX_DEGREE];
        const int degree = gb_peer_arcs(setup, vertex, arcs);
        for (int i = 0; i < degree; i++) {
            if (arcs[i].head > vertex) {
                IGRAPH_CHECK(add_edge(&ends, vertex, arcs[i].head));
            }
        }
    }
    return igraph_create(graph, &ends, cells + 1, IGRAPH_UNDIRECTED);
}

static void release(void *opaque)
{
    search_state *state = opaque;
    igraph_destroy(&state->graph);
    igraph_vector_int_destroy(&state->order);
    igraph_vector_int_destroy(&state->layers);
    igraph_vector_int_destroy(&state->inbound);
    igraph_vector_int_destroy(&state->ends);
}

static gb_status prepare(const gb_setup *setup, void **opaque, gb_error *error)
{
    search_state *state = gb_allocate(setup, 1, sizeof *state);
    if (state == NULL) {
        return gb_out_of_memory(error);
    }
    state->setup = setup;
    igraph_set_error_handler(igraph_error_handler_ignore); /* return errors; the default aborts */
    igraph_set_warning_handler(igraph_warning_handler_ignore); /* it warns of "no route" */
    const igraph_error_t code = build_graph(setup, &state->graph);
    if (code != IGRAPH_SUCCESS) {
        return status_of(code, error);
    }
    if (igraph_vector_int_init(&state->order, 0) != IGRAPH_SUCCESS ||
        igraph_vector_int_init(&state->layers, 0) != IGRAPH_SUCCESS ||
        igraph_vector_int_init(&state->inbound, 0) != IGRAPH_SUCCESS ||
        igraph_vector_int_init(&state->ends, 0) != IGRAPH_SUCCESS) {
        release(state);
        return gb_out_of_memory(error);
    }
    *opaque = state;
    return GB_OK;
}

/* igraph gives the edge by which each vertex was reached, and the distance is a walk back. */
static igraph_error_t search_pair(search_state *state, const gb_request *request, gb_result *result)
{
    const igraph_integer_t source = gb_peer_vertex(state->setup, request->sources[0]);
    igraph_integer_t vertex = gb_peer_vertex(state->setup, request->target);
    const igraph_error_t code = igraph_get_shortest_paths(&state->graph,
#if IGRAPH_VERSION_MAJOR >= 1
                                                          NULL, /* no weights */
#endif
                                                          NULL, NULL, source, igraph_vss_1(vertex),
                                                          IGRAPH_ALL, NULL, &state->inbound);
    IGRAPH_CHECK(code);
    const igraph_integer_t *inbound = VECTOR(state->inbound);
    int64_t reached = 1, moves = 0;
    for (int64_t i = 0; i < gb_grid_cells(state->setup->grid); i++) {
        reached += inbound[i] >= 0;
    }
    for (; inbound[vertex] >= 0; moves++) {
        vertex = IGRAPH_OTHER(&state->graph, inbound[vertex], vertex);
    }
    result->reached = reached;
    result->distance = vertex == source ? moves : GB_NO_ROUTE;
    return IGRAPH_SUCCESS;
}

/* Searches from `root`, and writes the layers from `first_layer` on as distances from 0. */
static igraph_error_t write_layers(search_state *state, const igraph_t *graph, int64_t root,
                                   int32_t first_layer, gb_result *result)
{
    IGRAPH_CHECK(igraph_bfs_simple(graph, root, IGRAPH_ALL, &state->order, &state->layers, NULL));
    const igraph_integer_t layer_count = igraph_vector_int_size(&state->layers) - 1;
    const igraph_integer_t *starts = VECTOR(state->layers);
    for (int32_t layer = first_layer; layer < layer_count; layer++) {
        for (igraph_integer_t i = starts[layer]; i < starts[layer + 1]; i++) {
            result->field[VECTOR(state->order)[i]] = layer - first_layer;
        }
    }
    result->reached = starts[layer_count] - starts[first_layer];
    return IGRAPH_SUCCESS;
}

static igraph_error_t search_field(search_state *state, const gb_request *request,
                                   gb_result *result)
{
    const int64_t spare = gb_grid_cells(state->setup->grid);
    memset(result->field, GB_NO_ROUTE, (size_t)spare * sizeof *result->field);
    igraph_vector_int_clear(&state->ends);
    for (int64_t i = 0; i < request->source_count; i++) {
        if (gb_peer_start_cost(state->setup, request->sources[i]) == 0) {
            IGRAPH_CHECK(
                add_edge(&state->ends, spare, gb_peer_vertex(state->setup, request->sources[i])));
        }
    }
    if (igraph_vector_int_size(&state->ends) == 2) {
        return write_layers(state, &state->graph, VECTOR(state->ends)[1], 0, result);
    }
    igraph_t joined;
    IGRAPH_CHECK(igraph_copy(&joined, &state->graph));
    igraph_error_t code = igraph_add_edges(&joined, &state->ends, NULL);
    if (code == IGRAPH_SUCCESS) {
        code = write_layers(state, &joined, spare, 1, result);
    }
    igraph_destroy(&joined);
    return code;
}

static gb_status search(void *opaque, const gb_request *request, gb_result *result, gb_error *error)
{
    search_state *state = opaque;
    if (gb_peer_answer_if_blocked(state->setup, request, result)) {
        return GB_OK;
    }
    return status_of(state->setup->query == GB_PAIR ? search_pair(state, request, result)
                                                    : search_field(state, request, result),
                     error);
}

/* An edge, which is two arcs, is four 64-bit numbers in the graph, and as many again while that is
 * built or copied. */
static uint64_t estimate_bytes(const gb_setup *setup)
{
    return 32 * gb_peer_arc_bound(setup) + 64 * (uint64_t)gb_grid_cells(setup->grid);
}

static const gb_kernel kernel = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "igraph-bfs",
    .description = "igraph's breadth-first search",
    .problems = GB_PEER_UNIT_PROBLEMS,
    .queries = GB_PEER_QUERIES,
    .exact = true,
    .prepare = prepare,
    .search = search,
    .release = release,
    .max_cells = GB_PEER_MAX_CELLS,
    .estimate_bytes = estimate_bytes,
};

GB_PLUGIN(&kernel);

/* graphblas-bfs: breadth-first search as sparse linear algebra, on SuiteSparse:GraphBLAS.
 *
 * A level is one product of the frontier with the adjacency matrix, masked by the vertices that
 * have a level. The choices are those of LAGraph, the algorithm collection of GraphBLAS's authors:
 * a sparse frontier, a bitmap of levels, a structural mask and a semiring that reads no values.
 * Its "pull" step is left out: that pays only for a frontier far wider than a grid's. */
#include <GraphBLAS.h>

#include "bench/peers/graph.h"

typedef struct search_state {
    const gb_setup *setup;
    GrB_Index vertices;
    GrB_Matrix adjacency;
    GrB_Vector frontier, levels;
} search_state;

/* Returns from the enclosing function if a call fails. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        const GrB_Info outcome = (call);                                                           \
        if (outcome < GrB_SUCCESS) {                                                               \
            return outcome;                                                                        \
        }                                                                                          \
    } while (0)

static gb_status status_of(GrB_Info info, gb_error *error)
{
    if (info == GrB_SUCCESS) {
        return GB_OK;
    }
    return info == GrB_OUT_OF_MEMORY
               ? gb_out_of_memory(error)
               : GB_FAIL(error, GB_SYSTEM, "GraphBLAS failed with code %d", (int)info);
}

/* Hands the library finished CSR arrays, with one value for all entries, which it takes over. */
static GrB_Info fill_adjacency(search_state *state)
{
    const size_t starts_bytes = (state->vertices + 1) * sizeof(GrB_Index);
    const size_t heads_bytes = gb_peer_arc_bound(state->setup) * sizeof(GrB_Index);
    GrB_Index *starts = malloc(starts_bytes);
    GrB_Index *heads = malloc(heads_bytes);
    void *value = malloc(sizeof(bool));
    GrB_Info info = GrB_OUT_OF_MEMORY;
    if (starts != NULL && heads != NULL && value != NULL) {
        GrB_Index count = 0;
        for (uint32_t vertex = 0; vertex < state->vertices; vertex++) {
            gb_arc arcs[GB_PEER_MAX_DEGREE];
            const int degree = gb_peer_arcs(state->setup, vertex, arcs);
            starts[vertex] = count;
            for (int i = 0; i < degree; i++) {
                heads[count++] = arcs[i].head;
            }
        }
        starts[state->vertices] = count;
        *(bool *)value = true;
        info = GxB_Matrix_pack_CSR(state->adjacency, &starts, &heads, &value, starts_bytes,
                                   heads_bytes, sizeof(bool), true, false, NULL);
    }
    free(starts);
    free(heads);
    free(value);
    return info;
}

static GrB_Info create_objects(search_state *state)
{
    /* The library can be started only once in a process; it calls a second start invalid. */
    const GrB_Info started = GrB_init(GrB_NONBLOCKING);
    TRY(started == GrB_INVALID_VALUE ? GrB_SUCCESS : started);
    TRY(GxB_Global_Option_set(GxB_GLOBAL_NTHREADS, state->setup->threads));
    TRY(GrB_Matrix_new(&state->adjacency, GrB_BOOL, state->vertices, state->vertices));
    TRY(GrB_Vector_new(&state->frontier, GrB_BOOL, state->vertices));
    TRY(GrB_Vector_new(&state->levels, GrB_INT32, state->vertices));
    TRY(GxB_Vector_Option_set(state->frontier, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    return fill_adjacency(state);
}

static void release(void *opaque)
{
    search_state *state = opaque;
    GrB_Matrix_free(&state->adjacency);
    GrB_Vector_free(&state->frontier);
    GrB_Vector_free(&state->levels);
}

static gb_status prepare(const gb_setup *setup, void **opaque, gb_error *error)
{
    search_state *state = gb_allocate(setup, 1, sizeof *state);
    if (state == NULL) {
        return gb_out_of_memory(error);
    }
    state->setup = setup;
    state->vertices = (GrB_Index)gb_grid_cells(setup->grid);
    const GrB_Info info = create_objects(state);
    if (info != GrB_SUCCESS) {
        release(state);
    }
    *opaque = state;
    return status_of(info, error);
}

/* Takes the bitmap out of the library, which copies nothing, and turns it into a field. */
static GrB_Info write_field(search_state *state, int32_t *field)
{
    int8_t *present = NULL;
    void *values = NULL;
    GrB_Index present_bytes = 0, value_bytes = 0, count = 0;
    TRY(GxB_Vector_unpack_Bitmap(state->levels, &present, &values, &present_bytes, &value_bytes,
                                 NULL, &count, NULL));
    const int32_t *levels = values;
    for (GrB_Index vertex = 0; vertex < state->vertices; vertex++) {
        field[vertex] = present[vertex] ? levels[vertex] : GB_NO_ROUTE;
    }
    free(present);
    free(values);
    return GrB_SUCCESS;
}

/* Assigning under a mask to an empty vector makes it sparse whatever was asked for, and each level
 * would then rebuild it. So the sources get their level here, before it becomes a bitmap. */
static GrB_Info place_sources(search_state *state, const gb_request *request)
{
    TRY(GrB_Vector_clear(state->frontier));
    TRY(GrB_Vector_clear(state->levels));
    for (int64_t i = 0; i < request->source_count; i++) {
        if (gb_peer_start_cost(state->setup, request->sources[i]) == 0) {
            const GrB_Index vertex = gb_peer_vertex(state->setup, request->sources[i]);
            TRY(GrB_Vector_setElement_BOOL(state->frontier, true, vertex));
            TRY(GrB_Vector_setElement_INT32(state->levels, 0, vertex));
        }
    }
    return GxB_Vector_Option_set(state->levels, GxB_SPARSITY_CONTROL, GxB_BITMAP);
}

static GrB_Info run_levels(search_state *state, const gb_request *request, gb_result *result)
{
    const bool pair = state->setup->query == GB_PAIR;
    result->distance = GB_NO_ROUTE;
    result->reached = 0;
    TRY(place_sources(state, request));
    for (int32_t level = 0;; level++) {
        GrB_Index width = 0;
        TRY(GrB_Vector_nvals(&width, state->frontier));
        if (width == 0) {
            return pair ? GrB_SUCCESS : write_field(state, result->field);
        }
        result->reached += (int64_t)width;
        TRY(GrB_Vector_assign_INT32(state->levels, state->frontier, NULL, level, GrB_ALL,
                                    state->vertices, GrB_DESC_S));
        if (pair && GrB_Vector_extractElement_INT64(
                        &result->distance, state->levels,
                        gb_peer_vertex(state->setup, request->target)) == GrB_SUCCESS) {
            return GrB_SUCCESS;
        }
        TRY(GrB_vxm(state->frontier, state->levels, NULL, GxB_ANY_PAIR_BOOL, state->frontier,
                    state->adjacency, GrB_DESC_RSC));
    }
}

static gb_status search(void *opaque, const gb_request *request, gb_result *result, gb_error *error)
{
    search_state *state = opaque;
    result->threads = state->setup->threads;
    if (gb_peer_answer_if_blocked(state->setup, request, result)) {
        return GB_OK;
    }
    return status_of(run_levels(state, request, result), error);
}

static uint64_t estimate_bytes(const gb_setup *setup)
{
    return 8 * gb_peer_arc_bound(setup) + 32 * (uint64_t)gb_grid_cells(setup->grid);
}

static const gb_kernel kernel = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "graphblas-bfs",
    .description = "masked vector-matrix products on SuiteSparse:GraphBLAS",
    .problems = GB_PEER_UNIT_PROBLEMS,
    .queries = GB_PEER_QUERIES,
    .threaded = true,
    .exact = true,
    .prepare = prepare,
    .search = search,
    .release = release,
    .max_cells = GB_PEER_MAX_CELLS,
    .estimate_bytes = estimate_bytes,
};

GB_PLUGIN(&kernel);

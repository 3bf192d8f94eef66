/* The work of one case, made once and given to every kernel. */
#include "bench/sweep/workload.h"

#include <omp.h>

#include "bench/support/files.h"
#include "bench/support/memory.h"
#include "bench/sweep/endpoints.h"
#include "bench/sweep/shared_grids.h"
#include "bench/sweep/thumbnail.h"
#include "datasets/random.h"

enum {
    POOL_CELLS = 100000, /* more branches than a predictor can learn */
    LARGEST_POOL = 32,
    SEEDS_TO_TRY = 16
};

typedef struct builder {
    const gb_planned_case *planned;
    gb_workload *workload;
    gb_grid grids[LARGEST_POOL];
    uint64_t spare_bytes;
    uint64_t next_seed;
    gb_error *error;
} builder;

static bool is_seeded(const gb_planned_case *planned)
{
    return planned->grid.path == NULL && planned->grid.grid_spec.generator->seeded;
}

gb_grid_facts gb_planned_facts(const gb_planned_case *planned)
{
    const gb_grid_source *grid = &planned->grid;
    return (gb_grid_facts){
        .name = grid->name,
        .family = grid->path != NULL ? GB_FAMILY_FILE : grid->grid_spec.generator->name,
        .shape = planned->shape,
        .walls = fmax(grid->walls, 0),
        .seed = (int64_t)grid->grid_spec.seed,
    };
}

int32_t gb_pool_size(const gb_planned_case *planned)
{
    if (!is_seeded(planned) || planned->endpoints == GB_ENDPOINTS_SCENARIO) {
        return 1;
    }
    double size = fmin(round(POOL_CELLS / (double)gb_case_cells(&planned->key)), LARGEST_POOL);
    if (planned->endpoints == GB_ENDPOINTS_RANDOM && planned->query != GB_FIELD) {
        size = fmin(size, (double)planned->query_count);
    }
    return (int32_t)fmax(size, 1);
}

/* Random endpoints look for the large region themselves, except where a lock's start is dead. */
static bool can_reseed(const gb_planned_case *planned)
{
    return is_seeded(planned) &&
           (planned->endpoints != GB_ENDPOINTS_RANDOM || planned->problem == GB_LOCK);
}

static void start_workload(const gb_planned_case *planned, gb_workload *workload)
{
    *workload = (gb_workload){
        .job = {.problem = planned->problem,
                .query = planned->query,
                .rows = planned->key.rows,
                .cols = planned->key.cols},
        .facts = gb_planned_facts(planned),
    };
}

static void add_job_grid(gb_job *job, const gb_grid_source *source, uint64_t seed)
{
    job->grids = gb_grow(job->grids, (size_t)job->grid_count, sizeof *job->grids);
    gb_job_grid *grid = &job->grids[job->grid_count++];
    if (source->path != NULL) {
        grid->file = gb_path_absolute(source->path);
        grid->walls = source->options.walls != NULL ? gb_string_copy(source->options.walls) : NULL;
        grid->unknown_is_open = source->options.unknown_is_open;
        return;
    }
    gb_grid_spec grid_spec = source->grid_spec;
    grid_spec.seed = seed;
    grid->spec = gb_new(GB_GRID_SPEC_TEXT_SIZE, 1);
    gb_grid_spec_format(&grid_spec, true, grid->spec, GB_GRID_SPEC_TEXT_SIZE);
}

/* The job takes over the query's sources. */
static void add_job_query(gb_job *job, gb_job_query query, int32_t grid)
{
    query.grid = grid;
    job->queries = gb_grow(job->queries, (size_t)job->query_count, sizeof *job->queries);
    job->queries[job->query_count++] = query;
}

static gb_status make_grid(const builder *self, uint64_t seed, gb_grid *grid)
{
    const gb_planned_case *planned = self->planned;
    gb_grid_free(grid);
    if (planned->grid.path == NULL) {
        gb_grid_spec grid_spec = planned->grid.grid_spec;
        grid_spec.seed = seed;
        return gb_generate(&grid_spec, planned->problem, planned->key.rows, planned->key.cols, grid,
                           self->error);
    }
    gb_map map;
    const gb_status status = gb_load(planned->grid.path, &planned->grid.options, &map, self->error);
    if (status != GB_OK) {
        return status;
    }
    *grid = map.grid;
    if (gb_hash_grid(grid) != planned->grid.hash) {
        return GB_FAIL(self->error, GB_INVALID,
                       "%s has changed since the sweep began; start the sweep again",
                       planned->grid.path);
    }
    return GB_OK;
}

static gb_oracle oracle_for(const builder *self, int32_t member)
{
    return (gb_oracle){&self->grids[member], self->planned->problem, self->planned->query,
                       self->spare_bytes};
}

static gb_status try_seed(builder *self, int32_t member, uint64_t seed, gb_query_list *list)
{
    const gb_planned_case *planned = self->planned;
    const int32_t pool = gb_pool_size(planned);
    const int64_t share = planned->query_count / pool + (member < planned->query_count % pool);
    const gb_oracle oracle = oracle_for(self, member);
    gb_query_list_free(list);
    const gb_status status = make_grid(self, seed, &self->grids[member]);
    if (status != GB_OK) {
        return status;
    }
    return gb_choose_queries(planned, &oracle, share > 0 ? share : 1,
                             gb_hash(planned->seed, (uint64_t)member), list, self->error);
}

/* Leaves in `seed` the first one that is connected; if none is, the first one. */
static gb_status find_connected(builder *self, int32_t member, uint64_t *seed, gb_query_list *list)
{
    const uint64_t first = self->next_seed;
    const int tries = can_reseed(self->planned) ? SEEDS_TO_TRY : 1;
    gb_status status = GB_OK;
    for (int try = 0; status == GB_OK && !list->connected && try < tries; try++) {
        *seed = self->next_seed++;
        status = try_seed(self, member, *seed, list);
    }
    if (status == GB_OK && !list->connected && member == 0 && *seed != first) {
        *seed = first;
        status = try_seed(self, member, first, list);
    }
    return status;
}

/* The first grid decides whether the case is connected. A pool ends at a grid that is not. */
static gb_status add_member(builder *self, int32_t member, bool *connected)
{
    gb_workload *workload = self->workload;
    gb_query_list list = {0};
    uint64_t seed = 0;
    const gb_status status = find_connected(self, member, &seed, &list);
    *connected = list.connected;
    if (member == 0) {
        workload->facts.seed = (int64_t)seed;
        workload->facts.disconnected = status == GB_OK && !list.connected;
        workload->published = list.published;
    }
    if (status == GB_OK && (member == 0 || list.connected)) {
        add_job_grid(&workload->job, &self->planned->grid, seed);
        for (int64_t i = 0; i < list.count; i++) {
            add_job_query(&workload->job, list.queries[i], member);
            list.queries[i].sources = NULL;
        }
    }
    gb_query_list_free(&list);
    return status;
}

/* A kernel that ignores its endpoints would pass on a grid that has only one query. */
static gb_status add_control(const builder *self)
{
    gb_job *job = &self->workload->job;
    if (job->queries[0].source_count == 0 || (job->query_count > 1 && job->queries[1].grid == 0)) {
        return GB_OK;
    }
    const gb_oracle oracle = oracle_for(self, 0);
    gb_job_query control;
    const gb_status status = gb_choose_control(&oracle, &job->queries[0], &control, self->error);
    add_job_query(job, control, 0);
    return status;
}

static gb_status build(builder *self)
{
    gb_workload *workload = self->workload;
    gb_status status = GB_OK;
    bool connected = true;
    for (int32_t i = 0; status == GB_OK && connected && i < gb_pool_size(self->planned); i++) {
        status = add_member(self, i, &connected);
    }
    workload->job.timed_count = workload->job.query_count;
    workload->job.has_answers = true;
    status = status == GB_OK ? add_control(self) : status;
    if (status != GB_OK) {
        return status;
    }
    const gb_grid *grid = &self->grids[0];
    if (self->planned->grid.walls < 0) {
        workload->facts.walls = (double)gb_grid_count_walls(grid) / (double)gb_grid_cells(grid);
    }
    workload->thumbnail = gb_thumbnail_of(grid, self->planned->problem);
    return gb_share_grids(self->grids, &workload->job, &workload->shared, self->error);
}

gb_status gb_workload_build(const gb_planned_case *planned, uint64_t max_bytes,
                            gb_workload *workload, gb_error *error)
{
    start_workload(planned, workload);
    const uint64_t grid_bytes = gb_grid_bytes(planned->key.rows, planned->key.cols,
                                              gb_problem_describe(planned->problem)->has_values);
    builder self = {
        .planned = planned,
        .workload = workload,
        .spare_bytes = max_bytes > grid_bytes ? max_bytes - grid_bytes : 0,
        .next_seed = planned->grid.grid_spec.seed,
        .error = error,
    };
    const gb_status status = build(&self);
    for (size_t i = 0; i < LARGEST_POOL; i++) {
        gb_grid_free(&self.grids[i]);
    }
    /* Idle OpenMP threads spin for a while, and would take a core from the first worker. */
    omp_pause_resource_all(omp_pause_soft);
    return status;
}

bool gb_can_outline(const gb_planned_case *planned)
{
    return planned->grid.path == NULL && planned->endpoints == GB_ENDPOINTS_CORNERS &&
           planned->key.sources == 1 && gb_pool_size(planned) == 1;
}

void gb_workload_outline(const gb_planned_case *planned, uint64_t seed, gb_workload *workload)
{
    start_workload(planned, workload);
    workload->facts.seed = (int64_t)seed;
    gb_job *job = &workload->job;
    add_job_grid(job, &planned->grid, seed);
    add_job_query(job, gb_query_between(planned->source, planned->target), 0);
    job->timed_count = 1;
    /* The control starts in the open patch that every generator leaves beside the corner. */
    const gb_cell beside = {0, job->cols > 1 ? 1 : 0};
    add_job_query(job, gb_query_between(beside, planned->source), 0);
}

bool gb_workload_reseed(const gb_planned_case *planned, gb_workload *workload)
{
    if (workload->facts.disconnected) {
        return false;
    }
    const uint64_t first = planned->grid.grid_spec.seed;
    const uint64_t next = (uint64_t)workload->facts.seed + 1;
    const bool exhausted = !can_reseed(planned) || next - first >= SEEDS_TO_TRY;
    gb_workload_free(workload);
    gb_workload_outline(planned, exhausted ? first : next, workload);
    workload->facts.disconnected = exhausted;
    return true;
}

void gb_workload_free(gb_workload *workload)
{
    gb_job_free(&workload->job);
    gb_shared_file_close(&workload->shared);
    free(workload->thumbnail);
    *workload = (gb_workload){0};
}

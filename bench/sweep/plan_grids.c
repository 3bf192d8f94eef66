/* The grids and endpoints of a plan's cases. */
#include "bench/sweep/plan_grids.h"

#include <inttypes.h>
#include <strings.h>

#include "bench/support/files.h"
#include "bench/support/memory.h"
#include "bench/support/messages.h"
#include "datasets/names.h"
#include "datasets/random.h"
#include "datasets/scenario.h"

static void add_source(gb_grid_sources *sources, const gb_grid_source *source)
{
    sources->items = gb_grow(sources->items, sources->count, sizeof *sources->items);
    sources->items[sources->count++] = *source;
}

static gb_status add_grid_spec(gb_plan *plan, const char *text, gb_grid_sources *sources,
                               gb_error *error)
{
    gb_grid_source source = {0};
    const gb_status status = gb_grid_spec_parse(text, &source.grid_spec, error);
    if (status == GB_OK) {
        char canonical[GB_GRID_SPEC_TEXT_SIZE];
        gb_grid_spec_format(&source.grid_spec, true, canonical, sizeof canonical);
        source.key = gb_plan_text(plan, "%s", canonical);
        gb_grid_spec_format(&source.grid_spec, source.grid_spec.seed != 1, canonical,
                            sizeof canonical);
        source.name = gb_plan_text(plan, "%s", canonical);
        source.walls = gb_grid_spec_share(&source.grid_spec, "walls");
        add_source(sources, &source);
    }
    return status;
}

static bool is_described(const gb_plan *plan, const char *key)
{
    for (size_t i = 0; i < plan->case_count; i++) {
        if (strcmp(plan->cases[i].grid.key, key) == 0) {
            return true;
        }
    }
    return false;
}

static gb_status add_file(gb_plan *plan, const char *path, const gb_load_options *options,
                          gb_grid_sources *sources, gb_error *error)
{
    gb_grid_source source = {.path = gb_plan_text(plan, "%s", path), .options = *options};
    const gb_status status = gb_load(path, options, &source.map, error);
    if (status != GB_OK) {
        return status;
    }
    gb_grid *grid = &source.map.grid;
    source.name = gb_file_name(source.path);
    source.hash = gb_hash_grid(grid);
    source.key = gb_plan_text(plan, "file:%016" PRIx64, source.hash);
    source.walls = (double)gb_grid_count_walls(grid) / (double)gb_grid_cells(grid);
    const gb_grid shape = {.rows = grid->rows, .cols = grid->cols};
    gb_grid_free(grid);
    *grid = shape;
    if (!is_described(plan, source.key)) {
        gb_note("%s: %" PRId64 "x%" PRId64 " cells, %.1f%% walls%s%s", path, shape.rows, shape.cols,
                100 * source.walls, source.map.note[0] != '\0' ? "; " : "", source.map.note);
    }
    add_source(sources, &source);
    return GB_OK;
}

gb_status gb_plan_grid(gb_plan *plan, const gb_selection *selection, const char *text,
                       gb_problem problem, gb_grid_sources *sources, gb_error *error)
{
    if (strcmp(text, "-") == 0) {
        return GB_FAIL(error, GB_INVALID,
                       "a sweep reads a grid more than once, so not from standard input; save it "
                       "to a file");
    }
    if (gb_generator_find(text) != NULL || (!gb_path_exists(text) && strchr(text, '/') == NULL &&
                                            strcspn(text, ".") >= strcspn(text, ":"))) {
        return add_grid_spec(plan, text, sources, error);
    }
    const gb_load_options options = {.problem = problem,
                                     .walls = selection->walls,
                                     .unknown_is_open = selection->unknown_is_open,
                                     .max_bytes = plan->settings.max_bytes};
    if (!gb_path_is_folder(text)) {
        return add_file(plan, text, &options, sources, error);
    }
    gb_path_list maps = {0};
    gb_status status = gb_list_maps(text, &maps, error);
    for (size_t i = 0; status == GB_OK && i < maps.count; i++) {
        status = add_file(plan, maps.paths[i], &options, sources, error);
        if (status == GB_INVALID) {
            gb_name_append(error->message, sizeof error->message,
                           ". If it is no map, move it, or give each map its own --grid");
        }
    }
    gb_path_list_free(&maps);
    return status;
}

/* Of the queries alone, so that the same scenario saved another way has the same key. */
static uint64_t hash_scenario(const gb_scenario *scenario)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < scenario->count; i++) {
        const gb_scenario_query *query = &scenario->queries[i];
        const int64_t parts[] = {query->source.row, query->source.col, query->target.row,
                                 query->target.col, llround(query->length * 100)};
        for (size_t part = 0; part < GB_COUNT_OF(parts); part++) {
            hash = gb_hash(hash, (uint64_t)parts[part]);
        }
    }
    return hash;
}

/* Names the list by what sets it apart from the default one. */
static void name_list(gb_plan *plan, const char *kind, gb_planned_case *planned)
{
    const bool field = planned->query == GB_FIELD;
    gb_text name = {0};
    gb_text_append(&name, kind);
    if (planned->query_count != (field ? GB_DEFAULT_FIELDS : GB_DEFAULT_PAIRS)) {
        gb_text_printf(&name, ":%s=%" PRId64, field ? "fields" : "pairs", planned->query_count);
    }
    planned->key.endpoints = gb_plan_text(plan, "%s", gb_text_string(&name));
    gb_text_free(&name);
}

static gb_status use_scenario(gb_plan *plan, const char *path, gb_planned_case *planned,
                              gb_error *error)
{
    gb_scenario scenario = {0};
    gb_status status = gb_scenario_load(path, &scenario, error);
    if (status == GB_OK &&
        (scenario.rows != planned->key.rows || scenario.cols != planned->key.cols)) {
        status = GB_FAIL(error, GB_INVALID,
                         "%s is for a map of %" PRId64 "x%" PRId64 " cells, but %s has %" PRId64
                         "x%" PRId64 "; use the map's own scenario, or --endpoints random",
                         path, scenario.rows, scenario.cols, planned->grid.name, planned->key.rows,
                         planned->key.cols);
    }
    if (status == GB_OK) {
        planned->endpoints = GB_ENDPOINTS_SCENARIO;
        planned->scenario = gb_plan_text(plan, "%s", path);
        if (planned->query_count == GB_ALL_PAIRS ||
            planned->query_count > (int64_t)scenario.count) {
            planned->query_count = (int64_t)scenario.count;
        }
        name_list(plan,
                  gb_plan_text(plan, "scenario:%08" PRIx32, (uint32_t)hash_scenario(&scenario)),
                  planned);
    }
    gb_scenario_free(&scenario);
    return status;
}

static gb_status use_random(gb_plan *plan, gb_planned_case *planned, gb_error *error)
{
    if (planned->query_count == GB_ALL_PAIRS && planned->grid.path == NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "--pairs all needs a scenario; give random endpoints a number of pairs");
    }
    if (planned->query_count == GB_ALL_PAIRS) {
        gb_note("%s: without a scenario, --pairs all is %d random pairs", planned->grid.path,
                GB_DEFAULT_PAIRS);
        planned->query_count = GB_DEFAULT_PAIRS;
    }
    planned->endpoints = GB_ENDPOINTS_RANDOM;
    name_list(plan, "random", planned);
    return GB_OK;
}

static gb_status use_one_query(gb_endpoint_kind kind, const char *name, gb_planned_case *planned)
{
    planned->endpoints = kind;
    planned->key.endpoints = name;
    planned->query_count = 1;
    return GB_OK;
}

static gb_status use_default(gb_plan *plan, gb_planned_case *planned, gb_error *error)
{
    const gb_map *map = &planned->grid.map;
    if (map->has_source || map->has_target) {
        planned->source = map->has_source ? map->source : planned->source;
        planned->target = map->has_target ? map->target : planned->target;
        const char *name = gb_plan_text(plan, "marks:%" PRId64 ",%" PRId64 ":%" PRId64 ",%" PRId64,
                                        planned->source.row, planned->source.col,
                                        planned->target.row, planned->target.col);
        return use_one_query(GB_ENDPOINTS_MARKS, name, planned);
    }
    if (planned->problem == GB_LOCK || gb_is_tilt(planned->problem)) {
        return use_random(plan, planned, error);
    }
    if (planned->grid.path == NULL) {
        return use_one_query(GB_ENDPOINTS_CORNERS, "corners", planned);
    }
    char *beside = gb_scenario_find(planned->grid.path);
    const gb_status status = beside != NULL ? use_scenario(plan, beside, planned, error)
                                            : use_random(plan, planned, error);
    free(beside);
    return status;
}

static gb_status use_kind(gb_plan *plan, const char *text, gb_planned_case *planned,
                          gb_error *error)
{
    if (text != NULL && strcasecmp(text, "corners") != 0 && strcasecmp(text, "random") != 0) {
        if (!gb_path_exists(text)) {
            return GB_FAIL(error, GB_INVALID,
                           "--endpoints: '%s' is not corners, random or a .scen file that exists",
                           text);
        }
        if (planned->problem != GB_BUILDINGS) {
            return use_scenario(plan, text, planned, error);
        }
    }
    if (planned->problem == GB_BUILDINGS) {
        return use_one_query(GB_ENDPOINTS_NONE, "none", planned);
    }
    if (text == NULL) {
        return use_default(plan, planned, error);
    }
    return strcasecmp(text, "random") == 0
               ? use_random(plan, planned, error)
               : use_one_query(GB_ENDPOINTS_CORNERS, "corners", planned);
}

gb_status gb_plan_endpoints(gb_plan *plan, const gb_selection *selection, const char *text,
                            gb_planned_case *planned, gb_error *error)
{
    planned->source = (gb_cell){0, 0};
    planned->target = (gb_cell){planned->key.rows - 1, planned->key.cols - 1};
    planned->query_count = planned->query == GB_FIELD ? selection->fields : selection->pairs;
    planned->seed = (uint64_t)selection->seed;
    const gb_status status = use_kind(plan, text, planned, error);
    const bool drawn = planned->endpoints == GB_ENDPOINTS_RANDOM ||
                       planned->endpoints == GB_ENDPOINTS_SCENARIO || planned->key.sources > 1;
    if (status == GB_OK && drawn && planned->seed != 1) {
        planned->key.endpoints =
            gb_plan_text(plan, "%s:seed=%" PRIu64, planned->key.endpoints, planned->seed);
    }
    return status;
}

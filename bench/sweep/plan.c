/* From the lists of each part of a sweep to its cases: grids, then problems, queries, endpoints and
 * sizes, in every combination. A case that two parts share is run once, with the kernels of both.
 */
#include "bench/sweep/plan.h"

#include <inttypes.h>

#include "bench/support/memory.h"
#include "bench/support/messages.h"
#include "bench/sweep/plan_grids.h"
#include "bench/sweep/plan_runners.h"

typedef struct planner {
    gb_plan *plan;
    const gb_selection *selection;
    const gb_roster *roster;
    gb_error *error;
} planner;

const char *gb_plan_text(gb_plan *plan, const char *format, ...)
{
    gb_text text = {0};
    va_list arguments;
    va_start(arguments, format);
    gb_text_vprintf(&text, format, arguments);
    va_end(arguments);
    gb_strings_add(&plan->strings, gb_text_string(&text));
    gb_text_free(&text);
    return plan->strings.items[plan->strings.count - 1];
}

static const char *name_shape(gb_plan *plan, gb_shape shape)
{
    if (shape.rows == shape.cols) {
        return "square";
    }
    if (shape.rows == 1 || shape.cols == 1) {
        return shape.rows == 1 ? "1xN" : "Nx1";
    }
    return gb_plan_text(plan, "%" PRId64 "x%" PRId64, shape.rows, shape.cols);
}

/* The plan's own case with this key, which is added if it is new. */
static gb_planned_case *adopt(gb_plan *plan, const gb_planned_case *planned)
{
    for (size_t i = 0; i < plan->case_count; i++) {
        gb_planned_case *present = &plan->cases[i];
        if (gb_case_key_compare(&present->key, &planned->key) == 0) {
            if (planned->effort.rounds > present->effort.rounds) {
                present->effort = planned->effort;
            }
            return present;
        }
    }
    plan->cases = gb_grow(plan->cases, plan->case_count, sizeof *plan->cases);
    plan->cases[plan->case_count] = *planned;
    return &plan->cases[plan->case_count++];
}

/* `workers` and `weak_cells` are 0 except in weak scaling. */
static gb_status add_case(planner *self, gb_planned_case planned, const char *endpoints,
                          gb_shape shape, int64_t workers, int64_t weak_cells)
{
    if (planned.problem == GB_LOCK && (shape.rows != 1 || gb_lock_wheels(shape.cols) == 0)) {
        return GB_FAIL(self->error, GB_INVALID,
                       "no lock has %" PRId64 "x%" PRId64
                       " codes; give --cells powers of ten from 10 to 1e8",
                       shape.rows, shape.cols);
    }
    planned.key.rows = shape.rows;
    planned.key.cols = shape.cols;
    planned.shape = name_shape(self->plan, shape);
    const gb_status status =
        gb_plan_endpoints(self->plan, self->selection, endpoints, &planned, self->error);
    if (status == GB_OK) {
        gb_plan_enlist(adopt(self->plan, &planned), self->roster, workers, weak_cells);
    }
    return status;
}

static gb_shape shape_of(gb_problem problem, int64_t cells)
{
    const int64_t side = llround(sqrt((double)cells));
    return problem == GB_LOCK ? (gb_shape){1, cells} : (gb_shape){side, side};
}

static gb_status add_weak_cases(planner *self, const gb_planned_case *planned,
                                const char *endpoints, int64_t cells)
{
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < self->roster->count; i++) {
        const gb_runner_key *key = &self->roster->runners[i].key;
        const int64_t workers = (int64_t)key->threads * key->ranks;
        if (cells > GB_MAX_CELLS / workers) {
            return GB_FAIL(self->error, GB_INVALID,
                           "--weak: %" PRId64 " cells for each of %" PRId64
                           " is more than any grid has; lower --cells",
                           cells, workers);
        }
        status = add_case(self, *planned, endpoints, shape_of(planned->problem, cells * workers),
                          workers, cells);
    }
    return status;
}

static gb_status add_sizes(planner *self, const gb_planned_case *planned, const char *endpoints)
{
    const gb_selection *selection = self->selection;
    if (planned->grid.path != NULL) {
        const gb_grid *grid = &planned->grid.map.grid;
        return add_case(self, *planned, endpoints, (gb_shape){grid->rows, grid->cols}, 0, 0);
    }
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < selection->shape_count; i++) {
        status = add_case(self, *planned, endpoints, selection->shapes[i], 0, 0);
    }
    for (size_t i = 0; status == GB_OK && i < selection->cells.count; i++) {
        const int64_t cells = selection->cells.items[i];
        status = selection->weak
                     ? add_weak_cases(self, planned, endpoints, cells)
                     : add_case(self, *planned, endpoints, shape_of(planned->problem, cells), 0, 0);
    }
    return status;
}

static gb_status add_query(planner *self, const gb_grid_source *grid, gb_problem problem,
                           gb_query query)
{
    const gb_selection *selection = self->selection;
    gb_planned_case planned = {
        .key = {.problem = gb_problem_describe(problem)->name,
                .query = gb_query_name(query),
                .grid = grid->key},
        .problem = problem,
        .query = query,
        .grid = *grid,
        .effort = selection->effort,
    };
    const gb_strings *endpoints = &selection->endpoints;
    gb_status status = GB_OK;
    for (size_t i = 0; i < (query == GB_FIELD ? selection->sources.count : 1); i++) {
        planned.key.sources = query == GB_FIELD ? (int32_t)selection->sources.items[i] : 1;
        for (size_t j = 0; status == GB_OK && (j == 0 || j < endpoints->count); j++) {
            status = add_sizes(self, &planned, endpoints->count > 0 ? endpoints->items[j] : NULL);
        }
    }
    return status;
}

static gb_status add_queries(planner *self, const gb_grid_source *grid, gb_problem problem)
{
    const gb_numbers *queries = &self->selection->queries;
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < queries->count; i++) {
        if ((gb_problem_describe(problem)->queries & GB_BIT(queries->items[i])) != 0) {
            status = add_query(self, grid, problem, (gb_query)queries->items[i]);
        }
    }
    return status;
}

/* A generator is used for those of the problems that it suits, of which there must be one. */
static gb_status add_grid(planner *self, const char *text, const gb_numbers *problems)
{
    gb_status status = GB_OK;
    bool suited = false;
    gb_error unsuited = {0};
    for (size_t i = 0; status == GB_OK && i < problems->count; i++) {
        const gb_problem problem = (gb_problem)problems->items[i];
        gb_grid_sources sources = {0};
        status = gb_plan_grid(self->plan, self->selection, text, problem, &sources, self->error);
        for (size_t j = 0; status == GB_OK && j < sources.count; j++) {
            const gb_grid_source *grid = &sources.items[j];
            if (grid->path != NULL ||
                gb_grid_spec_check(&grid->grid_spec, problem, &unsuited) == GB_OK) {
                suited = true;
                status = add_queries(self, grid, problem);
            }
        }
        free(sources.items);
    }
    if (status == GB_OK && !suited) {
        return GB_FAIL(self->error, GB_INVALID, "%s", unsuited.message);
    }
    return status;
}

static gb_status add_grids(planner *self)
{
    const gb_selection *selection = self->selection;
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < selection->grids.count; i++) {
        const char *text = selection->grids.items[i];
        gb_grid_spec grid_spec;
        int64_t own = gb_grid_spec_parse(text, &grid_spec, NULL) == GB_OK
                          ? gb_grid_spec_problem(&grid_spec)
                          : GB_GRID4;
        status =
            add_grid(self, text,
                     selection->problems.count > 0 ? &selection->problems : &(gb_numbers){&own, 1});
    }
    for (size_t i = 0;
         status == GB_OK && selection->grids.count == 0 && i < selection->problems.count; i++) {
        int64_t *problem = &selection->problems.items[i];
        status = add_grid(self, gb_default_grid((gb_problem)*problem), &(gb_numbers){problem, 1});
    }
    return status;
}

static void fill_defaults(gb_selection *selection)
{
    if (selection->problems.count == 0 && selection->grids.count == 0) {
        gb_numbers_add(&selection->problems, GB_GRID4);
    }
    if (selection->queries.count == 0) {
        if (selection->sources.items[selection->sources.count - 1] == 1) {
            gb_numbers_add(&selection->queries, GB_PAIR);
        }
        gb_numbers_add(&selection->queries, GB_FIELD);
    }
}

static void suggest_octile(const gb_plan *plan, size_t first_case)
{
    for (size_t i = first_case; i < plan->case_count; i++) {
        if (plan->cases[i].endpoints == GB_ENDPOINTS_SCENARIO) {
            gb_note("Timing %s. A scenario's published lengths are for --problem octile.",
                    plan->cases[i].key.problem);
            return;
        }
    }
}

static gb_status add_part(gb_plan *plan, const gb_preset_part *part, gb_error *error)
{
    gb_selection selection;
    gb_roster roster = {0};
    planner self = {plan, &selection, &roster, error};
    gb_status status = gb_selection_parse(&part->arguments, &selection, error);
    if (status == GB_OK) {
        fill_defaults(&selection);
        status = gb_plan_roster(plan, &selection, &roster, error);
    }
    const size_t first_case = plan->case_count;
    status = status == GB_OK ? add_grids(&self) : status;
    if (status == GB_OK && selection.problems.count == 0) {
        suggest_octile(plan, first_case);
    }
    free(roster.runners);
    gb_selection_free(&selection);
    return status == GB_OK || part->place == NULL ? status
                                                  : gb_error_prefix(error, "%s", part->place);
}

/* Whether some plot shows both cases: a scaling plot has one grid at all sizes, and a density plot
 * one generator at all its settings. Each file has plots of its own. */
static bool share_a_plot(const gb_planned_case *a, const gb_planned_case *b)
{
    return a->problem == b->problem && a->query == b->query && a->endpoints == b->endpoints &&
           a->key.sources == b->key.sources &&
           a->grid.grid_spec.generator == b->grid.grid_spec.generator &&
           a->grid.hash == b->grid.hash;
}

static void deal_shards(gb_plan *plan)
{
    int32_t plots = 0;
    for (size_t i = 0; plan->settings.shard_count > 0 && i < plan->case_count; i++) {
        size_t first = 0;
        while (!share_a_plot(&plan->cases[first], &plan->cases[i])) {
            first++;
        }
        plan->cases[i].shard =
            first < i ? plan->cases[first].shard : plots++ % plan->settings.shard_count + 1;
    }
}

/* A case is left without runners where weak scaling reaches a size that no kernel has threads for.
 */
static void drop_empty_cases(gb_plan *plan)
{
    size_t kept = 0;
    for (size_t i = 0; i < plan->case_count; i++) {
        if (plan->cases[i].runner_count > 0) {
            plan->cases[kept++] = plan->cases[i];
        }
    }
    plan->case_count = kept;
}

/* These are not errors, since a preset may hold them for another use. */
static void warn_of_idle_flags(const gb_arguments *arguments, const gb_plan *plan)
{
    bool has_field = false;
    for (size_t i = 0; i < plan->case_count; i++) {
        has_field |= plan->cases[i].query == GB_FIELD;
    }
    if (!has_field && gb_arguments_value(arguments, "sources") != NULL) {
        gb_warn("--sources applies only to fields, and this sweep has none; use --query field");
    }
    if (plan->settings.against == NULL && gb_arguments_value(arguments, "threshold") != NULL) {
        gb_warn("--threshold judges nothing without --against OLD");
    }
}

gb_status gb_plan_make(const gb_preset *preset, gb_plan *plan, gb_error *error)
{
    *plan = (gb_plan){0};
    gb_status status = gb_sweep_settings_parse(&preset->whole, &plan->settings, error);
    status = status == GB_OK ? gb_plan_programs(plan, error) : status;
    for (size_t i = 0; status == GB_OK && i < preset->part_count; i++) {
        status = add_part(plan, &preset->parts[i], error);
    }
    drop_empty_cases(plan);
    if (status == GB_OK && plan->case_count == 0) {
        return GB_FAIL(error, GB_INVALID,
                       "the sweep has no case; `gridbench list problems` shows the queries that "
                       "each problem has");
    }
    for (size_t i = 0; i < plan->case_count; i++) {
        gb_plan_gauges(plan, &plan->cases[i]);
    }
    deal_shards(plan);
    if (status == GB_OK) {
        warn_of_idle_flags(&preset->whole, plan);
    }
    return status;
}

void gb_plan_free(gb_plan *plan)
{
    for (size_t i = 0; i < plan->case_count; i++) {
        free(plan->cases[i].runners);
    }
    free(plan->cases);
    gb_catalog_destroy(plan->catalog);
    gb_catalog_destroy(plan->old_catalog);
    gb_strings_free(&plan->strings);
    *plan = (gb_plan){0};
}

char *gb_planned_case_label(const gb_planned_case *planned)
{
    const gb_case_key *key = &planned->key;
    gb_text label = {0};
    gb_text_printf(&label, "%s %s, %s, %" PRId64 "x%" PRId64, key->problem, key->query,
                   planned->grid.name, key->rows, key->cols);
    if (planned->endpoints != GB_ENDPOINTS_NONE) {
        gb_text_printf(&label, ", %.*s", (int)strcspn(key->endpoints, ":"), key->endpoints);
    }
    if (key->sources > 1) {
        gb_text_printf(&label, ", %d sources", key->sources);
    }
    return gb_text_take(&label);
}

char *gb_runner_label(const gb_runner *runner)
{
    const gb_runner_key *key = &runner->key;
    gb_strings details = {0};
    if (key->side == GB_SIDE_OLD) {
        gb_strings_add(&details, "old");
    }
    if (key->ranks > 1) {
        gb_strings_printf(&details, "%d ranks", key->ranks);
    }
    if (key->threads > 1) {
        gb_strings_printf(&details, "%d threads", key->threads);
    }
    if (runner->isa != GB_ISA_BEST && runner->kernel->isas != 0) {
        gb_strings_add(&details, key->isa);
    }
    char *joined = gb_strings_join(&details, ", ");
    char *label = gb_string_printf(details.count > 0 ? "%s (%s)" : "%s", key->kernel, joined);
    free(joined);
    gb_strings_free(&details);
    return label;
}

/* Only `prepare` knows the range of an option, so it is run on a tiny grid, in a worker. */
#include "bench/run/option_check.h"

#include "bench/plan/shared_flags.h"
#include "bench/run/launcher.h"
#include "bench/run/supervisor.h"
#include "bench/support/messages.h"
#include "bench/worker/solver_subject.h"

enum { CELLS = 100, MOST_SECONDS = 10 };

/* In memory that the worker shares. */
typedef struct option_check {
    const gb_kernel *kernel;
    gb_setup setup;
    gb_error refusal; /* its status stays GB_OK unless the options are at fault */
} option_check;

static gb_status try_prepare(const gb_kernel *kernel, const gb_setup *setup, gb_error *error)
{
    gb_solver_subject solver;
    gb_status status = gb_solver_subject_open(&solver, kernel, setup, 0, false, error);
    if (status == GB_OK) {
        status = gb_harness_prepare(&solver.subject, NULL, &(double){0}, error);
    }
    gb_solver_subject_close(&solver);
    return status;
}

/* A kernel that also fails without the options has refused the grid, not them. */
static void try_options(void *context, gb_watchdog *watchdog)
{
    (void)watchdog;
    option_check *self = context;
    gb_setup plain = self->setup;
    plain.option_count = 0;
    gb_error cause;
    gb_divert_stdout();
    if (try_prepare(self->kernel, &self->setup, &cause) == GB_INVALID &&
        try_prepare(self->kernel, &plain, &(gb_error){0}) == GB_OK) {
        gb_describe_error(&self->refusal, GB_INVALID, "--kernel %s: %s", self->kernel->name,
                          cause.message);
    }
}

static gb_status check_kernel(const gb_planned_row *row, uint64_t max_bytes, gb_error *error)
{
    const gb_kernel *kernel = row->kernel;
    gb_spec spec;
    gb_spec_parse(row->key.kernel, &spec, NULL);
    const gb_problem problem = (gb_problem)__builtin_ctz(kernel->problems);
    if (spec.option_count == 0 || kernel->prepare == NULL || problem >= GB_PROBLEM_COUNT) {
        return GB_OK;
    }
    gb_grid_spec grid_spec;
    gb_grid grid = {0};
    gb_shape_for_cells(problem, CELLS, &grid.rows, &grid.cols);
    if (gb_grid_spec_parse(gb_default_grid(problem), &grid_spec, NULL) != GB_OK ||
        gb_generate(&grid_spec, problem, grid.rows, grid.cols, &grid, NULL) != GB_OK) {
        return GB_OK;
    }
    option_check *self = gb_shared_memory_new(sizeof *self);
    self->kernel = kernel;
    self->setup = (gb_setup){.grid = &grid,
                             .problem = problem,
                             .query = (gb_query)__builtin_ctz(kernel->queries),
                             .threads = 1,
                             .options = spec.options,
                             .option_count = spec.option_count};
    const gb_limits limits = {MIN(gb_arguments_number(row->flags, "timeout"), MOST_SECONDS),
                              .between_calls = true, .bytes = max_bytes};
    gb_status status = gb_supervise_function(try_options, self, limits, &(gb_outcome){0}, error);
    if (status == GB_OK && self->refusal.status != GB_OK) {
        status = GB_FAIL(error, GB_INVALID, "%s", self->refusal.message);
    }
    gb_shared_memory_free(self, sizeof *self);
    gb_grid_free(&grid);
    return status;
}

static gb_status check_row(const gb_plan *plan, const gb_planned_row *row, gb_error *error)
{
    const gb_catalog_entry *entry = gb_catalog_find(plan->catalogs[GB_SIDE_NEW], row->kernel->name);
    gb_status status = entry->available ? check_kernel(row, plan->max_bytes, error) : GB_OK;
    if (status == GB_OK && entry->available && row->distributed &&
        !gb_arguments_switch(plan->flags, "dry-run")) {
        status = gb_launcher_check(gb_arguments_value(plan->flags, "launcher"), error);
    }
    return status == GB_INVALID && row->location != NULL
               ? gb_error_prefix(error, "%s", row->location)
               : status;
}

gb_status gb_check_options(const gb_plan *plan, gb_error *error)
{
    g_autoptr(GHashTable) checked = g_hash_table_new(g_str_hash, g_str_equal);
    gb_status status = GB_OK;
    for (guint i = 0; i < plan->cases->len; i++) {
        const gb_planned_case *planned = plan->cases->pdata[i];
        for (guint k = 0; status == GB_OK && k < planned->rows->len; k++) {
            const gb_planned_row *row = gb_planned_row_at(planned, k);
            if (row->key.role == GB_ROLE_KERNEL && row->key.side == GB_SIDE_NEW &&
                g_hash_table_add(checked, (char *)row->key.kernel)) {
                status = check_row(plan, row, error);
            }
        }
    }
    return status;
}

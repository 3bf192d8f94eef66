/* Only `prepare` knows the range of an option, so it is run on a tiny grid, in a child process. */
#include "bench/sweep/rehearsal.h"

#include "bench/support/guard.h"
#include "bench/support/messages.h"
#include "datasets/generate.h"

enum { SIDE = 10, MOST_SECONDS = 10 };

typedef struct rehearsal {
    const gb_kernel *kernel;
    gb_setup setup;
    gb_error refusal; /* its status stays GB_OK unless the options are at fault */
} rehearsal;

static gb_status try_prepare(const gb_kernel *kernel, const gb_setup *setup, gb_error *error)
{
    gb_solver *solver = NULL;
    gb_status status = gb_solver_create(kernel, setup, 0, &solver, error);
    status = status == GB_OK ? gb_solver_prepare(solver, error) : status;
    gb_solver_destroy(solver);
    return status;
}

/* A kernel that also fails without the options has refused the grid, not them. */
static void rehearse(void *context, gb_guard *guard)
{
    (void)guard;
    rehearsal *self = context;
    gb_setup plain = self->setup;
    plain.option_count = 0;
    gb_error cause = {.message = "it refuses these options"};
    gb_error unwanted;
    if (try_prepare(self->kernel, &self->setup, &cause) == GB_INVALID &&
        try_prepare(self->kernel, &plain, &unwanted) == GB_OK) {
        gb_describe_error(&self->refusal, GB_INVALID, "%s", cause.message);
    }
}

gb_status gb_rehearse_options(const gb_kernel *kernel, const gb_spec *spec, gb_error *error)
{
    if (spec->option_count == 0 || kernel->prepare == NULL || kernel->problems == 0 ||
        kernel->queries == 0) {
        return GB_OK;
    }
    const gb_problem problem = (gb_problem)__builtin_ctz(kernel->problems);
    gb_grid_spec grid_spec;
    gb_grid grid = {0};
    if (problem >= GB_PROBLEM_COUNT ||
        gb_grid_spec_parse(gb_default_grid(problem), &grid_spec, NULL) != GB_OK ||
        gb_generate(&grid_spec, problem, problem == GB_LOCK ? 1 : SIDE, SIDE, &grid, NULL) !=
            GB_OK) {
        return GB_OK;
    }
    rehearsal *self = gb_guard_share(sizeof *self);
    self->kernel = kernel;
    self->setup = (gb_setup){.grid = &grid,
                             .problem = problem,
                             .query = (gb_query)__builtin_ctz(kernel->queries),
                             .threads = 1,
                             .options = spec->options,
                             .option_count = spec->option_count};
    gb_error ending;
    const int saved = gb_divert_stdout();
    gb_guard_run(rehearse, self, (gb_guard_limits){.seconds = MOST_SECONDS}, &ending);
    gb_restore_stdout(saved);
    const gb_status status = self->refusal.status;
    if (status != GB_OK) {
        gb_describe_error(error, status, "--kernel %s: %s", kernel->name, self->refusal.message);
    }
    gb_guard_unshare(self, sizeof *self);
    gb_grid_free(&grid);
    return status;
}

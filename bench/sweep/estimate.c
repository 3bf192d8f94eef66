/* What a row will cost, known before anything is allocated. */
#include "bench/sweep/estimate.h"

#include "bench/support/format.h"
#include "bench/support/memory.h"
#include "bench/sweep/answers.h"
#include "bench/sweep/workload.h"

/* Round figures for the time guess, which only has to rank steps and say minutes or hours. */
#define PROCESS_SECONDS 0.008
#define LAUNCHER_SECONDS 0.5
#define FILL_SECONDS_A_CELL 1e-9
#define VECTOR_SECONDS_A_CELL 2e-9
#define QUEUE_SECONDS_A_CELL 15e-9
#define HEAP_SECONDS_A_CELL 60e-9

static uint64_t larger(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static uint64_t grid_bytes(const gb_planned_case *planned)
{
    const bool values = gb_problem_describe(planned->problem)->has_values;
    return gb_multiply_bytes(gb_grid_bytes(planned->key.rows, planned->key.cols, values),
                             (uint64_t)gb_pool_size(planned));
}

bool gb_is_outlined(const gb_planned_case *planned)
{
    for (size_t i = 0; i < planned->runner_count; i++) {
        const gb_runner *runner = &planned->runners[i];
        if (runner->key.role == GB_ROLE_KERNEL && !runner->distributed) {
            return false;
        }
    }
    return gb_can_outline(planned);
}

/* With a launcher of the user's own, the ranks may be on machines of which nothing is known. */
static bool is_remote(const gb_plan *plan, const gb_runner *runner)
{
    return runner->distributed && plan->settings.launcher != NULL &&
           !plan->settings.max_bytes_given;
}

/* `shape` and `spec` receive what the setup points to. */
static gb_setup setup_of(const gb_planned_case *planned, const gb_runner *runner, gb_grid *shape,
                         gb_spec *spec)
{
    *shape = (gb_grid){.rows = planned->key.rows,
                       .cols = planned->key.cols,
                       .row_words = (planned->key.cols + 63) / 64};
    gb_spec_parse(runner->key.kernel, spec, NULL);
    return (gb_setup){
        .grid = shape,
        .problem = planned->problem,
        .query = planned->query,
        .threads = runner->key.threads,
        .isa = runner->isa,
        .options = spec->options,
        .option_count = spec->option_count,
    };
}

static uint64_t count_bytes(const gb_planned_case *planned, const gb_runner *runner,
                            bool with_kernel)
{
    gb_grid shape;
    gb_spec spec;
    const gb_setup setup = setup_of(planned, runner, &shape, &spec);
    const uint64_t kernel =
        with_kernel ? gb_multiply_bytes(gb_kernel_estimate_bytes(runner->kernel, &setup),
                                        (uint64_t)gb_pool_size(planned))
                    : 0;
    if (gb_is_outlined(planned)) {
        return kernel;
    }
    /* Beside the grid there is, one after the other: the verifier, the shared copy, the kernel. */
    const gb_oracle oracle = {&shape, planned->problem, planned->query, 0};
    const uint64_t grid = grid_bytes(planned);
    return gb_add_bytes(grid, larger(larger(gb_oracle_bytes(&oracle), grid), kernel));
}

uint64_t gb_estimate_bytes(const gb_planned_case *planned, const gb_runner *runner)
{
    return count_bytes(planned, runner, true);
}

uint64_t gb_kernel_allowance(const gb_plan *plan, const gb_planned_case *planned,
                             const gb_runner *runner)
{
    const uint64_t limit = plan->settings.max_bytes;
    const uint64_t grid = gb_is_outlined(planned) ? 0 : grid_bytes(planned);
    if (is_remote(plan, runner) || limit == UINT64_MAX) {
        return 0;
    }
    return limit > grid ? limit - grid : 1;
}

bool gb_runner_fits(const gb_plan *plan, const gb_planned_case *planned, const gb_runner *runner,
                    gb_error *reason)
{
    if (runner->key.role == GB_ROLE_YARDSTICK) {
        return true;
    }
    if (runner->refusal != NULL) {
        gb_describe_error(reason, GB_UNSUPPORTED, "%s", runner->refusal);
        return false;
    }
    gb_grid shape;
    gb_spec spec;
    const gb_setup setup = setup_of(planned, runner, &shape, &spec);
    if (gb_kernel_accepts(runner->kernel, &setup, reason) != GB_OK) {
        return false;
    }
    const uint64_t needed = count_bytes(planned, runner, !is_remote(plan, runner));
    if (needed > plan->settings.max_bytes) {
        gb_describe_error(reason, GB_NO_MEMORY, "it needs %s of memory, and %s is %s",
                          gb_format_bytes(needed).text,
                          plan->settings.max_bytes_given ? "--max-memory" : "the free memory",
                          gb_format_bytes(plan->settings.max_bytes).text);
        return false;
    }
    return true;
}

static double list_length(const gb_planned_case *planned)
{
    return fmax((double)planned->query_count, gb_pool_size(planned));
}

/* The cells that one search visits. A pair that is not the corners is met about half-way. */
static double cells_visited(const gb_planned_case *planned)
{
    const double cells = (double)gb_case_cells(&planned->key);
    const gb_grid_spec *grid_spec = &planned->grid.grid_spec;
    if (planned->problem == GB_BUILDINGS && grid_spec->generator != NULL) {
        return cells * (double)grid_spec->settings[0]; /* the number of buildings */
    }
    return planned->query != GB_FIELD && planned->query_count > 1 ? cells / 2 : cells;
}

static double seconds_a_cell(const gb_runner *runner)
{
    if (runner->key.role == GB_ROLE_FLOOR) {
        return FILL_SECONDS_A_CELL;
    }
    if (runner->kernel->isas != 0) {
        return VECTOR_SECONDS_A_CELL;
    }
    const bool weighs_moves = (runner->kernel->problems & GB_BIT(GB_TERRAIN)) != 0;
    return weighs_moves ? HEAP_SECONDS_A_CELL : QUEUE_SECONDS_A_CELL;
}

double gb_guess_round_seconds(const gb_planned_case *planned, const gb_runner *runner)
{
    const double start = runner->distributed ? LAUNCHER_SECONDS : PROCESS_SECONDS;
    if (runner->key.role == GB_ROLE_YARDSTICK) {
        return 2 * start + planned->effort.min_seconds;
    }
    const double search = cells_visited(planned) * seconds_a_cell(runner);
    const double rotation = search * list_length(planned);
    return start + rotation + fmax(rotation, planned->effort.min_seconds) + search;
}

double gb_guess_setup_seconds(const gb_planned_case *planned)
{
    const double searches = gb_is_outlined(planned) ? 0 : list_length(planned) + 1;
    return searches * cells_visited(planned) * 2 * QUEUE_SECONDS_A_CELL;
}

/* Running a plan: case after case, and in each the rounds of all its kernels, interleaved. */
#include "bench/sweep/rounds.h"

#include <xxhash.h>

#include "bench/support/memory.h"
#include "bench/support/messages.h"
#include "bench/support/process.h"
#include "bench/sweep/agenda.h"
#include "bench/sweep/dispatch.h"
#include "bench/sweep/estimate.h"
#include "bench/sweep/gauges.h"
#include "bench/sweep/meter.h"
#include "bench/sweep/record.h"
#include "datasets/random.h"

/* The yardstick is not the user's kernel, so the user's limits are not for it. */
#define YARDSTICK_MOST_SECONDS 0.05
#define GAUGE_TIMEOUT_SECONDS 600.0

typedef struct sweeper {
    const gb_plan *plan;
    gb_store *store;
    const gb_results *results;
    const char *machine;
    gb_dispatcher dispatcher;
    gb_meter meter;
    gb_workload yardstick;
    gb_error *error;

    const gb_planned_case *planned; /* the case in hand */
    char *label;
    gb_workload workload; /* built when the first round needs it */
    bool built;
    gb_error obstacle; /* why it could not be, if its status is not GB_OK */
} sweeper;

static gb_status build_yardstick(sweeper *self)
{
    gb_planned_case planned = {
        .key = {.rows = GB_YARDSTICK_SIDE, .cols = GB_YARDSTICK_SIDE, .sources = 1},
        .problem = GB_GRID4,
        .query = GB_FIELD,
        .endpoints = GB_ENDPOINTS_CORNERS,
        .target = {GB_YARDSTICK_SIDE - 1, GB_YARDSTICK_SIDE - 1},
        .query_count = 1,
    };
    const gb_status status =
        gb_grid_spec_parse(GB_YARDSTICK_GRID, &planned.grid.grid_spec, self->error);
    return status == GB_OK ? gb_workload_build(&planned, UINT64_MAX, &self->yardstick, self->error)
                           : status;
}

/* A resumed outline goes on with the seed that it had settled on. */
static void outline_workload(sweeper *self)
{
    size_t count = 0;
    const gb_sample *const *samples =
        gb_results_of_case(self->results, &self->planned->key, &count);
    const gb_grid_facts facts =
        count > 0 ? samples[count - 1]->grid : gb_planned_facts(self->planned);
    gb_workload_outline(self->planned, (uint64_t)facts.seed, &self->workload);
    self->workload.facts.disconnected = facts.disconnected;
}

static void tell_of_workload(const sweeper *self)
{
    const gb_published *published = &self->workload.published;
    if (self->workload.facts.disconnected) {
        gb_note("%s: disconnected, so it is left out of the rankings", self->label);
    }
    if (published->agree + published->disagree > 0) {
        gb_note("%s: %lld queries agree with the published lengths, %lld disagree, and %lld have a "
                "blocked endpoint",
                self->label, (long long)published->agree, (long long)published->disagree,
                (long long)published->blocked);
    }
}

static gb_status build_workload(sweeper *self)
{
    if (self->built) {
        return GB_OK;
    }
    self->built = true;
    if (gb_is_outlined(self->planned)) {
        outline_workload(self);
        return GB_OK;
    }
    const double guess = gb_guess_setup_seconds(self->planned);
    gb_meter_begin(&self->meter, guess, "%s: making the grid and its answers", self->label);
    gb_meter_keep_showing(&self->meter);
    const gb_status status = gb_workload_build(self->planned, self->plan->settings.max_bytes,
                                               &self->workload, self->error);
    gb_meter_end(&self->meter);
    if (status == GB_NO_MEMORY || status == GB_TOO_LARGE || status == GB_UNSUPPORTED) {
        self->obstacle = *self->error;
        gb_warn("%s: skipped: %s", self->label, self->obstacle.message);
        return GB_OK;
    }
    tell_of_workload(self);
    return status;
}

static gb_job job_for(const sweeper *self, const gb_runner *runner)
{
    const gb_effort *effort = &self->planned->effort;
    const bool is_yardstick = runner->key.role == GB_ROLE_YARDSTICK;
    gb_job job = is_yardstick ? self->yardstick.job : self->workload.job;
    job.min_seconds =
        is_yardstick ? fmin(effort->min_seconds, YARDSTICK_MOST_SECONDS) : effort->min_seconds;
    job.timeout_seconds =
        runner->key.role == GB_ROLE_KERNEL ? effort->timeout_seconds : GAUGE_TIMEOUT_SECONDS;
    job.max_bytes = is_yardstick ? 0 : gb_kernel_allowance(self->plan, self->planned, runner);
    return job;
}

/* Without the grid, only a kernel's verified answer can tell that the corners are not joined. */
static bool found_no_route(const sweeper *self, const gb_runner *runner,
                           const gb_job_result *result)
{
    return runner->distributed && !self->workload.job.has_answers && result->status == GB_JOB_OK &&
           result->query_count > 0 && result->distances[0] == GB_NO_ROUTE;
}

static gb_status measure(sweeper *self, const gb_runner *runner, int32_t round,
                         gb_job_result *result)
{
    char *label = gb_runner_label(runner);
    const bool planned_round = round <= self->planned->effort.rounds;
    gb_meter_begin(&self->meter, planned_round ? gb_guess_round_seconds(self->planned, runner) : 0,
                   "%s: round %d, %s", self->label, round, label);
    gb_status status = GB_OK;
    do {
        gb_job_result_free(result);
        status = gb_dispatch(&self->dispatcher, runner, job_for(self, runner), result, self->error);
    } while (status == GB_OK && found_no_route(self, runner, result) &&
             gb_workload_reseed(self->planned, &self->workload));
    gb_meter_end(&self->meter);
    if (status == GB_OK && result->status != GB_JOB_OK && result->status != GB_JOB_SKIPPED) {
        gb_warn("%s failed on %s: %s", label, self->label, result->reason);
    }
    free(label);
    return status;
}

static gb_status record(const sweeper *self, const gb_runner *runner, int32_t round,
                        const gb_job_result *result)
{
    return gb_record_round(self->store, self->machine, self->planned, &self->workload, runner,
                           round, result, self->error);
}

static gb_status skip(const sweeper *self, const gb_runner *runner, int32_t round,
                      const gb_error *reason)
{
    gb_job_result result = {0};
    gb_job_result_fail(&result, reason);
    result.status = GB_JOB_SKIPPED;
    return record(self, runner, round, &result);
}

static gb_status run_once(sweeper *self, const gb_runner *runner, int32_t round)
{
    gb_status status = build_workload(self);
    if (status == GB_OK && self->obstacle.status != GB_OK) {
        return runner->key.role == GB_ROLE_KERNEL ? skip(self, runner, round, &self->obstacle)
                                                  : GB_OK;
    }
    gb_job_result result = {0};
    status = status == GB_OK ? measure(self, runner, round, &result) : status;
    status = status == GB_OK ? record(self, runner, round, &result) : status;
    gb_job_result_free(&result);
    return status;
}

static bool is_due(const sweeper *self, const gb_runner *runner, int32_t round)
{
    return gb_runner_is_due(self->results, self->planned, runner, round);
}

/* Each round has an order of its own, so that no kernel always follows the same neighbour. */
static size_t *shuffled_order(const sweeper *self, int32_t round)
{
    const size_t count = self->planned->runner_count;
    const uint64_t of_case =
        XXH3_64bits_withSeed(self->label, strlen(self->label), self->planned->seed);
    gb_random random = gb_random_start(gb_hash(of_case, (uint64_t)round));
    size_t *order = gb_new(count, sizeof *order);
    for (size_t i = 0; i < count; i++) {
        /* An outline's seed is settled by its first kernel, which must therefore come first. */
        const bool stays = round == 1 && gb_is_outlined(self->planned);
        const size_t other = stays ? i : (size_t)gb_random_below(&random, (int64_t)i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

static gb_status run_round(sweeper *self, int32_t round)
{
    size_t *order = shuffled_order(self, round);
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < self->planned->runner_count; i++) {
        const gb_runner *runner = &self->planned->runners[order[i]];
        status = is_due(self, runner, round) ? run_once(self, runner, round) : GB_OK;
    }
    free(order);
    return status;
}

/* The grid is built first if any kernel will run, so that skipped rows too carry its facts. */
static gb_status skip_excused(sweeper *self)
{
    const gb_planned_case *planned = self->planned;
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < planned->runner_count; i++) {
        const gb_runner *runner = &planned->runners[i];
        if (runner->key.role == GB_ROLE_KERNEL && is_due(self, runner, 1) &&
            !gb_runner_is_excused(self->plan, self->results, planned, runner, NULL)) {
            status = build_workload(self);
        }
    }
    for (size_t i = 0; status == GB_OK && i < planned->runner_count; i++) {
        const gb_runner *runner = &planned->runners[i];
        gb_error reason;
        if (is_due(self, runner, 1) &&
            gb_runner_is_excused(self->plan, self->results, planned, runner, &reason)) {
            status = skip(self, runner, 1, &reason);
        }
    }
    return status;
}

static gb_status run_case(sweeper *self, const gb_planned_case *planned)
{
    self->planned = planned;
    self->label = gb_planned_case_label(planned);
    self->workload.facts = gb_planned_facts(planned);
    self->built = false;
    self->obstacle.status = GB_OK;
    gb_status status = skip_excused(self);
    for (int32_t round = 1; status == GB_OK && gb_round_is_due(self->results, planned, round);
         round++) {
        status = run_round(self, round);
    }
    gb_workload_free(&self->workload);
    free(self->label);
    return status;
}

static void show_progress(void *meter)
{
    gb_meter_show(meter);
}

gb_status gb_run_plan(const gb_plan *plan, gb_store *store, const char *folder, const char *machine,
                      gb_error *error)
{
    sweeper self = {.plan = plan,
                    .store = store,
                    .results = gb_store_results(store),
                    .machine = machine,
                    .error = error};
    double *guesses = gb_new(plan->case_count, sizeof *guesses);
    for (size_t i = 0; i < plan->case_count; i++) {
        if (plan->cases[i].shard == plan->settings.shard) {
            guesses[i] = gb_guess_seconds_left(plan, self.results, &plan->cases[i]);
            gb_meter_add_case(&self.meter, guesses[i]);
        }
    }
    gb_status status = gb_dispatcher_open(plan, folder, &self.dispatcher, error);
    self.dispatcher.tick = show_progress;
    self.dispatcher.context = &self.meter;
    status = status == GB_OK ? build_yardstick(&self) : status;
    for (size_t i = 0; status == GB_OK && i < plan->case_count; i++) {
        if (plan->cases[i].shard == plan->settings.shard) {
            gb_meter_next_case(&self.meter, guesses[i]);
            status = run_case(&self, &plan->cases[i]);
        }
    }
    gb_progress_clear(&self.meter.progress);
    gb_workload_free(&self.yardstick);
    gb_dispatcher_close(&self.dispatcher);
    free(guesses);
    return status;
}

/* Checking kernels on a Moving AI scenario.
 *
 * Some published lengths are wrong, so the verifier is the judge. It costs a whole search, and is
 * asked only where an answer differs from the file's or from an earlier one. */
#include "bench/check/scenario.h"

#include "bench/support/messages.h"

gb_status gb_scenario_check_open(gb_scenario_check *self, const char *path, const gb_cases *cases,
                                 size_t wanted, gb_error *error)
{
    *self = (gb_scenario_check){0};
    const gb_status status = gb_scenario_load(path, &self->scenario, error);
    if (status != GB_OK) {
        return status;
    }
    self->total = self->scenario.count;
    for (size_t i = 0; i < self->total; i++) {
        const gb_query_fit fit = gb_scenario_fit(&self->scenario.queries[i], cases->grid);
        self->blocked += fit == GB_FIT_BLOCKED ? 1 : 0;
        self->off_map += fit == GB_FIT_OFF_MAP ? 1 : 0;
    }
    gb_scenario_sample(&self->scenario, cases->grid, wanted, cases->seed);
    if (self->scenario.count == 0) {
        return GB_FAIL(
            error, GB_INVALID,
            "%s has no query that can be run: %zu have a blocked endpoint and %zu are off "
            "the map; check that it belongs to this map, and that x is the column",
            path, self->blocked, self->off_map);
    }
    self->known = gb_shared_memory_new(self->scenario.count * sizeof *self->known);
    return GB_OK;
}

void gb_scenario_check_close(gb_scenario_check *self)
{
    if (self->known != NULL) {
        gb_shared_memory_free(self->known, self->scenario.count * sizeof *self->known);
    }
    gb_scenario_free(&self->scenario);
}

/* What one kernel has done with a query. */
typedef struct query_state {
    bool answered, differed;
    bool doubted; /* an answer that passed as the published length has since proved slightly off */
} query_state;

typedef struct scenario_run {
    const gb_check *check;
    const gb_scenario_check *scenario;
    gb_scenario_result *shared;
    query_state *states;
    gb_progress progress;
} scenario_run;

static gb_status supply_answer(void *context, const gb_result *result, gb_question *question,
                               gb_error *error)
{
    const scenario_run *run = context;
    const gb_setup *setup = &run->shared->setup;
    const bool exact = run->check->kernel->exact;
    const gb_scenario_query *query = &run->scenario->scenario.queries[question->number];
    gb_known_length *known = &run->scenario->known[question->number];
    const bool contradicted =
        known->basis == GB_LENGTH_AS_PUBLISHED && exact && known->distance != result->distance;
    if (known->basis == GB_LENGTH_UNKNOWN && exact && gb_scenario_agrees(query, result->distance)) {
        *known = (gb_known_length){result->distance, GB_LENGTH_AS_PUBLISHED};
    } else if (known->basis == GB_LENGTH_UNKNOWN || contradicted) {
        gb_answer right;
        const gb_status status =
            gb_reference_answer(setup->grid, setup->problem, &question->request, &right, error);
        if (status != GB_OK) {
            return status;
        }
        run->states[question->number].doubted = contradicted && known->distance != right.distance;
        *known = (gb_known_length){right.distance, GB_LENGTH_VERIFIED};
    }
    question->answered = true;
    question->answer = (gb_answer){known->distance, {-1, -1}};
    return GB_OK;
}

static void run_query(scenario_run *run, gb_solver_subject *subject, size_t index,
                      gb_watchdog *watchdog)
{
    gb_scenario_result *shared = run->shared;
    const gb_scenario_query *query = &run->scenario->scenario.queries[index];
    const gb_question question = {.request = {&query->source, 1, query->target},
                                  .number = (int64_t)index};
    gb_observation seen;
    if (!gb_check_search(run->check, subject, &question, watchdog, &seen, &shared->check)) {
        return;
    }
    query_state *state = &run->states[index];
    const bool differs = !gb_scenario_agrees(query, seen.distance);
    shared->answered += state->answered ? 0 : 1;
    shared->differed += differs && !state->differed ? 1 : 0;
    state->answered = true;
    state->differed |= differs;
    /* A field is verified with no expected answer, and so supplies one. */
    gb_known_length *known = &run->scenario->known[index];
    if (shared->setup.query == GB_FIELD && run->check->kernel->exact) {
        state->doubted |=
            known->basis == GB_LENGTH_AS_PUBLISHED && known->distance != seen.distance;
        *known = (gb_known_length){seen.distance, GB_LENGTH_VERIFIED};
    }
}

/* A combination's queries are every `stride`th from `first`. */
typedef struct query_slice {
    size_t first, stride;
} query_slice;

static query_slice slice_of(const scenario_run *run, int combination)
{
    const gb_cases *cases = &run->check->cases;
    const struct {
        int size;
        bool listed;
    } parts[] = {{__builtin_popcount(cases->queries), run->scenario->listed_queries},
                 {__builtin_popcount(cases->isas), run->scenario->listed_isas},
                 {cases->thread_count, run->scenario->listed_threads}};
    size_t turn = 0;
    size_t turns = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (!parts[i].listed) {
            turn += turns * (size_t)(combination % parts[i].size);
            turns *= (size_t)parts[i].size;
        }
        combination /= parts[i].size;
    }
    const size_t stride =
        CLAMP(run->scenario->scenario.count / GB_QUERIES_PER_COMBINATION, 1, turns);
    return (query_slice){turn % stride, stride};
}

/* With `leftovers`, its queries are instead those that are doubted, or that others have declined.
 */
static void run_combination(scenario_run *run, int combination, bool leftovers,
                            gb_watchdog *watchdog)
{
    gb_scenario_result *shared = run->shared;
    const size_t count = run->scenario->scenario.count;
    const query_slice slice = leftovers ? (query_slice){0, 1} : slice_of(run, combination);
    gb_solver_subject subject = {0};
    bool begun = false;
    bool prepared = false;
    for (size_t i = slice.first; i < count && !gb_check_failed(&shared->check); i += slice.stride) {
        if (leftovers && run->states[i].answered && !run->states[i].doubted) {
            continue;
        }
        shared->query = i;
        if (!begun) {
            begun = true;
            shared->setup = gb_cases_combination(&run->check->cases, combination);
            prepared =
                gb_check_prepare(run->check, shared->setup, &subject, watchdog, &shared->check);
            subject.before_verifying = shared->setup.query != GB_FIELD ? supply_answer : NULL;
            subject.context = run;
        }
        gb_progress_show(&run->progress, "checking %s: query %zu of %zu (%s, %s, threads %d)",
                         run->check->spec.name, i + 1, count, gb_query_name(shared->setup.query),
                         gb_isa_name(shared->setup.isa), shared->setup.threads);
        if (prepared) {
            run_query(run, &subject, i, watchdog);
        }
        if (shared->check.outcome == GB_OUTCOME_SKIPPED && !leftovers) {
            shared->declined++;
            shared->decline_reason = shared->check.error;
        }
    }
    gb_check_release(&subject, watchdog);
}

static void run_combinations(void *context, gb_watchdog *watchdog)
{
    scenario_run *run = context;
    const gb_cases *cases = &run->check->cases;
    const int count =
        __builtin_popcount(cases->queries) * __builtin_popcount(cases->isas) * cases->thread_count;
    gb_divert_stdout();
    for (int i = 0; i < 2 * count; i++) {
        run_combination(run, i % count, i >= count, watchdog);
    }
    gb_progress_clear(&run->progress);
}

gb_status gb_check_scenario(const gb_check *check, const gb_scenario_check *scenario,
                            gb_scenario_result *result, gb_error *error)
{
    scenario_run run = {.check = check,
                        .scenario = scenario,
                        .shared = gb_shared_memory_new(sizeof *result),
                        .states = g_new0(query_state, scenario->scenario.count)};
    const gb_status status =
        gb_check_in_worker(run_combinations, &run, check->limits, &run.shared->check, error);
    *result = *run.shared;
    gb_shared_memory_free(run.shared, sizeof *result);
    g_free(run.states);
    return status;
}

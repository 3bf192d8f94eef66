/* Choosing the questions of a case on one grid. Random ones are found by rejection: a candidate is
 * kept if the verifier's answer, which is needed anyway, shows that it is worth timing. */
#include "bench/workload/questions.h"

#include <inttypes.h>

#include "bench/support/messages.h"
#include "bench/workload/answers.h"
#include "datasets/random.h"
#include "datasets/scenario.h"
#include "kernels/core/problem_descriptor.h"
#include "kernels/support/cells.h"

enum {
    TRIES_FOR_OPEN_CELL = 4096,
    TRIES_FOR_FIRST_PAIR = 64,
    TRIES_PER_QUESTION = 16,
    LARGE_REGION_ONE_IN = 10, /* a field must reach this share of the open cells */
    TRIES_FOR_BALL_SOURCE = 16,
    BALL_TEST_CELLS = 6, /* a ball must be able to pass half of this many random cells */
    PAIRS_PER_BALL_SOURCE = 8,
    CONTROL_RADIUS = 24
};

typedef struct chooser {
    const gb_planned_case *planned;
    gb_setup setup;
    gb_random random;
    gb_chosen_questions *chosen;
    gb_error *error;
    gb_cell ball_source;
    bool trapped; /* from no source that was tried does a ball get far */
} chooser;

/* A wall only if there is hardly anything else. */
static gb_cell random_open_cell(chooser *self)
{
    const gb_grid *grid = self->setup.grid;
    gb_cell cell = {0, 0};
    for (int try = 0; try < TRIES_FOR_OPEN_CELL; try++) {
        cell.row = gb_random_below(&self->random, grid->rows);
        cell.col = gb_random_below(&self->random, grid->cols);
        if (!gb_grid_is_wall(grid, cell.row, cell.col)) {
            break;
        }
    }
    return cell;
}

/* A field's further sources are random open cells. */
static void add_question(chooser *self, gb_cell source, gb_cell target)
{
    const int64_t count =
        self->planned->endpoints == GB_ENDPOINTS_NONE ? 0 : self->planned->key.sources;
    gb_cell *sources = gb_questions_add(self->chosen->questions, count, target);
    sources[0] = source;
    for (int64_t i = 1; i < count; i++) {
        sources[i] = random_open_cell(self);
    }
}

/* Answers the questions from `first` on. */
static gb_status answer_from(const chooser *self, int64_t first, int64_t *reached)
{
    GArray *questions = self->chosen->questions;
    return gb_answer_questions(&self->setup, self->planned->max_bytes,
                               gb_question_at(questions, first), questions->len - first, reached,
                               self->error);
}

static gb_status choose_fixed(chooser *self)
{
    const gb_planned_case *planned = self->planned;
    add_question(self, planned->source, planned->target);
    int64_t reached = 0;
    const gb_status status = answer_from(self, 0, &reached);
    const bool from_mark = planned->query == GB_FIELD && planned->endpoints == GB_ENDPOINTS_MARKS;
    self->chosen->connected =
        from_mark ? reached > 1
                  : gb_question_at(self->chosen->questions, 0)->answer.distance != GB_NO_ROUTE;
    return status;
}

static gb_status test_ball_source(chooser *self)
{
    gb_setup passing = self->setup;
    passing.problem = gb_descriptor_of(passing.problem)->family;
    passing.query = GB_PAIR;
    int passed = 0;
    int missed = 0;
    gb_status status = GB_OK;
    while (status == GB_OK && passed < BALL_TEST_CELLS / 2 && missed <= BALL_TEST_CELLS / 2) {
        gb_question test = {.request = {&self->ball_source, 1, random_open_cell(self)}};
        status = gb_answer_questions(&passing, 0, &test, 1, NULL, self->error);
        passed += test.answer.distance != GB_NO_ROUTE;
        missed += test.answer.distance == GB_NO_ROUTE;
    }
    self->trapped = passed < BALL_TEST_CELLS / 2;
    return status;
}

static gb_status find_ball_source(chooser *self)
{
    gb_status status = GB_OK;
    self->trapped = true;
    for (int try = 0; status == GB_OK && self->trapped && try < TRIES_FOR_BALL_SOURCE; try++) {
        self->ball_source = random_open_cell(self);
        status = test_ball_source(self);
    }
    return status;
}

/* `number` counts the candidates so far. */
static gb_status add_candidate(chooser *self, int64_t number)
{
    const gb_planned_case *planned = self->planned;
    gb_status status = GB_OK;
    gb_cell source = random_open_cell(self);
    if (gb_problem_rolls(planned->problem)) {
        if (number % PAIRS_PER_BALL_SOURCE == 0 && !self->trapped) {
            status = find_ball_source(self);
        }
        source = self->ball_source;
    } else if (gb_problem_has_wheels(planned->problem) && planned->query != GB_FIELD) {
        source = planned->grid.map.source; /* all zeros, unless a file has a start */
    }
    add_question(self, source, random_open_cell(self));
    return status;
}

/* Of the candidates from `found` on, moves those that are worth timing to the front, and returns
 * the new `found`. `reached` has the number of finite cells of each candidate's field. */
static int64_t keep_connected(const chooser *self, int64_t found, const int64_t *reached)
{
    const gb_grid *grid = self->setup.grid;
    const bool field = self->planned->query == GB_FIELD;
    const int64_t open = field ? gb_grid_cells(grid) - gb_grid_count_walls(grid) : 0;
    GArray *questions = self->chosen->questions;
    for (int64_t i = found; i < questions->len; i++, reached++) {
        const gb_question question = *gb_question_at(questions, i);
        if (field ? *reached > 0 && *reached >= open / LARGE_REGION_ONE_IN
                  : question.answer.distance != GB_NO_ROUTE &&
                        !gb_same_cell(question.request.sources[0], question.request.target)) {
            *gb_question_at(questions, i) = *gb_question_at(questions, found);
            *gb_question_at(questions, found++) = question;
        }
    }
    return found;
}

/* If it gives up, the last candidates stay, so that the case can still be run. */
static gb_status choose_random(chooser *self, int64_t wanted)
{
    int64_t *reached = g_new0(int64_t, wanted);
    const int64_t first_tries =
        self->planned->query == GB_FIELD ? TRIES_PER_QUESTION : TRIES_FOR_FIRST_PAIR;
    int64_t found = 0;
    int64_t tries = 0;
    gb_status status = GB_OK;
    while (status == GB_OK && found < wanted && !self->trapped &&
           tries < first_tries + TRIES_PER_QUESTION * found) {
        g_array_set_size(self->chosen->questions, (guint)found);
        for (int64_t i = found; status == GB_OK && i < wanted; i++) {
            status = add_candidate(self, tries++);
        }
        status = status == GB_OK ? answer_from(self, found, reached) : status;
        found = status == GB_OK ? keep_connected(self, found, reached) : found;
    }
    self->chosen->connected = found == wanted && !self->trapped;
    g_free(reached);
    return status;
}

static gb_status sample_scenario(chooser *self, gb_scenario *scenario, int64_t wanted)
{
    const gb_planned_case *planned = self->planned;
    const size_t listed = scenario->count;
    int64_t blocked = 0;
    for (size_t i = 0; i < listed; i++) {
        blocked += gb_scenario_fit(&scenario->queries[i], self->setup.grid) != GB_FIT_USABLE;
    }
    gb_scenario_sample(scenario, self->setup.grid, (size_t)wanted, planned->seed);
    if (scenario->count == 0) {
        return GB_FAIL(
            self->error, GB_UNSUPPORTED,
            "every query of %s has an endpoint on a wall; if the map is inverted, use --walls",
            planned->scenario);
    }
    if (blocked > 0) {
        gb_note("%s: %" PRId64 " of its %zu queries have a blocked endpoint, and are not timed",
                planned->scenario, blocked, listed);
    }
    for (size_t i = 0; i < scenario->count; i++) {
        add_question(self, scenario->queries[i].source, scenario->queries[i].target);
    }
    self->chosen->connected = true;
    const gb_status status = answer_from(self, 0, NULL);
    if (status != GB_OK || planned->problem != GB_SCENARIO_PROBLEM || planned->key.sources > 1) {
        return status;
    }
    gb_measurements *published = &self->chosen->published;
    published->published_blocked = blocked;
    for (size_t i = 0; i < scenario->count; i++) {
        const gb_answer *answer = &gb_question_at(self->chosen->questions, (int64_t)i)->answer;
        const bool agrees = gb_scenario_agrees(&scenario->queries[i], answer->distance);
        published->published_agree += agrees;
        published->published_disagree += !agrees;
    }
    return GB_OK;
}

static gb_setup setup_for(const gb_planned_case *planned, const gb_grid *grid)
{
    return (gb_setup){.grid = grid, .problem = planned->problem, .query = planned->query};
}

gb_status gb_choose_questions(const gb_planned_case *planned, const gb_grid *grid, int64_t wanted,
                              uint64_t seed, gb_chosen_questions *chosen, gb_error *error)
{
    *chosen = (gb_chosen_questions){.questions = g_array_set_size(chosen->questions, 0)};
    chooser self = {planned, setup_for(planned, grid), gb_random_start(seed), chosen,
                    .error = error};
    if (planned->endpoints == GB_ENDPOINTS_RANDOM) {
        return choose_random(&self, wanted);
    }
    if (planned->endpoints != GB_ENDPOINTS_SCENARIO) {
        return choose_fixed(&self);
    }
    gb_scenario scenario = {0};
    gb_status status = gb_scenario_load(planned->scenario, &scenario, error);
    status = status == GB_OK ? sample_scenario(&self, &scenario, wanted) : status;
    gb_scenario_free(&scenario);
    return status;
}

static int64_t near(int64_t centre, int64_t limit, gb_random *random)
{
    const int64_t first = MAX(centre - CONTROL_RADIUS, 0);
    return first + gb_random_below(random, MIN(centre + CONTROL_RADIUS, limit) - first);
}

/* It leads to the usual source from a cell close by. The search then ends early whether or not that
 * cell is walled in, which matters on a grid that takes minutes to cross. */
gb_status gb_add_control_question(const gb_planned_case *planned, const gb_grid *grid,
                                  GArray *questions, gb_error *error)
{
    const gb_request usual = gb_question_at(questions, 0)->request;
    const gb_cell centre = usual.sources[0];
    gb_random random = gb_random_start(0);
    gb_cell *source = gb_questions_add(questions, 1, centre);
    for (int try = 0; try < TRIES_FOR_OPEN_CELL; try++) {
        source->row = near(centre.row, grid->rows, &random);
        source->col = near(centre.col, grid->cols, &random);
        if (!gb_grid_is_wall(grid, source->row, source->col) && !gb_same_cell(*source, centre) &&
            !gb_same_cell(*source, usual.target)) {
            break;
        }
    }
    const gb_setup setup = setup_for(planned, grid);
    return gb_answer_questions(&setup, 0, gb_question_at(questions, questions->len - 1), 1, NULL,
                               error);
}

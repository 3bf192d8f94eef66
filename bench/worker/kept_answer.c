/* Noticing a kernel that keeps answers from one call to the next.
 *
 * The kernel is asked new questions, whose endpoints lie beside those of a timed one, in the same
 * region. So each is about as much work, touches memory that is already mapped, and leaves about as
 * much to clean up. An honest kernel takes about as long for it as for its repeats, and as for the
 * timed question. A slow call may be bad luck, so one question that shows no gain settles it. */
#include "bench/worker/kept_answer.h"

#include <glib.h>

#include "bench/support/clock.h"
#include "kernels/support/cells.h"

enum { FEWEST_QUESTIONS = 3, MOST_QUESTIONS = 8, CALLS = 3 };

/* A branch predictor learns a search that is short, or that has been repeated many times. There
 * only a larger gain counts. */
#define SHORT_NS 3e3
#define LEARNT_GAIN_LIMIT 12.0

/* About what a clocked call takes if it does nothing. */
#define CLOCK_NS 50.0

static bool is_listed(const gb_cell *cells, int count, gb_cell cell)
{
    for (int i = 0; i < count; i++) {
        if (gb_same_cell(cells[i], cell)) {
            return true;
        }
    }
    return false;
}

/* Lists `centre` and the cells nearest to it that a route can use, and returns how many. */
static int list_nearest(const gb_setup *setup, gb_cell centre, gb_cell cells[MOST_QUESTIONS + 1])
{
    static const gb_cell steps[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    const bool walls_block = gb_problem_describe(setup->problem)->walls_block;
    int count = 1;
    cells[0] = centre;
    for (int from = 0; from < count; from++) {
        for (size_t i = 0; i < G_N_ELEMENTS(steps) && count <= MOST_QUESTIONS; i++) {
            const gb_cell cell = {cells[from].row + steps[i].row, cells[from].col + steps[i].col};
            const bool usable = walls_block ? gb_grid_is_open(setup->grid, cell.row, cell.col)
                                            : gb_grid_contains(setup->grid, cell.row, cell.col);
            if (usable && !is_listed(cells, count, cell)) {
                cells[count++] = cell;
            }
        }
    }
    return count;
}

static gb_status time_calls(gb_subject *subject, const gb_question *question, gb_watchdog *watchdog,
                            double times_ns[CALLS], gb_error *error)
{
    gb_status status = GB_OK;
    for (int call = 0; status == GB_OK && call < CALLS; call++) {
        gb_watchdog_enter(watchdog);
        const double start = gb_seconds_now();
        status = subject->search(subject, question, error);
        times_ns[call] = (gb_seconds_now() - start) * GB_NS_PER_SECOND;
        gb_watchdog_leave(watchdog);
    }
    return status;
}

gb_status gb_seems_to_keep_answers(gb_subject *subject, const gb_question *question,
                                   double timed_ns, gb_watchdog *watchdog, bool *keeps,
                                   gb_error *error)
{
    const gb_request *usual = &question->request;
    *keeps = false;
    if (subject->result == NULL || usual->source_count == 0) {
        return GB_OK;
    }
    gb_cell near_source[MOST_QUESTIONS + 1];
    gb_cell near_target[MOST_QUESTIONS + 1];
    const int source_count = list_nearest(subject->setup, usual->sources[0], near_source);
    const int target_count = list_nearest(subject->setup, usual->target, near_target);
    gb_cell *sources = g_memdup2(usual->sources, (size_t)usual->source_count * sizeof *sources);
    gb_status status = GB_OK;
    *keeps = source_count > FEWEST_QUESTIONS;
    for (int i = 1; status == GB_OK && *keeps && i < source_count; i++) {
        sources[0] = near_source[i];
        const gb_question nearby = {
            .request = {sources, usual->source_count, near_target[i % target_count]}};
        double times_ns[CALLS] = {0};
        status = time_calls(subject, &nearby, watchdog, times_ns, error);
        const double limit = times_ns[0] < SHORT_NS ? LEARNT_GAIN_LIMIT : GB_REPEAT_GAIN_LIMIT;
        *keeps = times_ns[0] > limit * MIN(times_ns[1], times_ns[2]) ||
                 times_ns[0] > LEARNT_GAIN_LIMIT * MAX(timed_ns, CLOCK_NS);
    }
    g_free(sources);
    return status;
}

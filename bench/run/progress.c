/* A sweep's progress and time left. */
#include "bench/run/progress.h"

#include <math.h>
#include <time.h>

#include "bench/support/clock.h"
#include "bench/support/format.h"
#include "bench/support/interrupts.h"

/* Added to both the guessed and the real seconds, so that the first steps do not swing their ratio.
 */
#define PRIOR_SECONDS 2.0

/* A step this long is always announced, even in a log that had a line a moment ago. */
#define LONG_STEP_SECONDS 10.0

/* A shorter step is not worth a thread, or the wait for its last tick. */
#define TICKED_STEP_SECONDS 1.0
enum { TICK_NS = 100000000 };

void gb_sweep_progress_add_case(gb_sweep_progress *progress, double guess)
{
    progress->case_count++;
    progress->later_cases += guess;
}

void gb_sweep_progress_next_case(gb_sweep_progress *progress, double guess)
{
    progress->case_number++;
    progress->later_cases -= guess;
    progress->this_case = guess;
}

static void describe(const gb_sweep_progress *progress, char *line, size_t size)
{
    const double scale = (progress->taken + PRIOR_SECONDS) / (progress->guessed + PRIOR_SECONDS);
    const double in_step = gb_seconds_now() - progress->step_start;
    const double left = (progress->later_cases + progress->this_case) * scale -
                        fmin(in_step, progress->step_guess * scale);
    snprintf(line, size,
             in_step >= 2 ? "[%zu/%zu, about %s left] %s (%s so far)"
                          : "[%zu/%zu, about %s left] %s",
             progress->case_number, progress->case_count, gb_format_wait(fmax(left, 1)).text,
             progress->step, gb_format_wait(in_step).text);
}

void gb_sweep_progress_show(gb_sweep_progress *progress)
{
    char line[2 * sizeof progress->step];
    describe(progress, line, sizeof line);
    gb_progress_show(&progress->line, "%s", line);
}

void gb_sweep_progress_begin(gb_sweep_progress *progress, double guess, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(progress->step, sizeof progress->step, format, arguments);
    va_end(arguments);
    progress->step_guess = guess;
    progress->step_start = gb_seconds_now();
    if (guess < LONG_STEP_SECONDS) {
        gb_sweep_progress_show(progress);
        return;
    }
    char line[2 * sizeof progress->step];
    describe(progress, line, sizeof line);
    gb_note("%s", line);
}

static void *tick(void *argument)
{
    gb_sweep_progress *progress = argument;
    while (progress->ticking && !gb_interrupted()) {
        gb_sweep_progress_show(progress);
        nanosleep(&(struct timespec){.tv_nsec = TICK_NS}, NULL);
    }
    if (progress->ticking) {
        gb_note("Stopping after this step. A second Ctrl-C stops at once, and loses no round.");
    }
    return NULL;
}

void gb_sweep_progress_keep_showing(gb_sweep_progress *progress)
{
    progress->ticking = progress->step_guess >= TICKED_STEP_SECONDS;
    if (progress->ticking && pthread_create(&progress->ticker, NULL, tick, progress) != 0) {
        progress->ticking = false;
    }
}

void gb_sweep_progress_end(gb_sweep_progress *progress)
{
    if (atomic_exchange(&progress->ticking, false)) {
        pthread_join(progress->ticker, NULL);
    }
    progress->this_case = fmax(progress->this_case - progress->step_guess, 0);
    progress->guessed += progress->step_guess;
    progress->taken += gb_seconds_now() - progress->step_start;
}

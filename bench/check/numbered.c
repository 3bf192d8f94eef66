/* Checking a kernel on the numbered cases, and shrinking the one that fails. */
#include "bench/check/numbered.h"

#include <inttypes.h>

#include "bench/check/shrink.h"
#include "bench/support/clock.h"
#include "bench/support/interrupts.h"
#include "bench/support/messages.h"

enum { SHRINKING_SECONDS = 20 };

typedef struct case_range {
    const gb_check *check;
    int64_t first, last;
    gb_numbered_result *shared;
} case_range;

static void run_cases(void *context, gb_watchdog *watchdog)
{
    const case_range *range = context;
    gb_numbered_result *shared = range->shared;
    gb_progress progress = {0};
    gb_divert_stdout();
    for (int64_t number = range->first; number <= range->last && !gb_check_failed(&shared->check);
         number++) {
        gb_progress_show(&progress, "checking %s: case %" PRId64 " of %" PRId64,
                         range->check->spec.name, number, range->last);
        shared->number = number;
        gb_check_case check_case;
        gb_cases_make(&range->check->cases, number, &check_case);
        gb_check_run_case(range->check, &check_case, watchdog, &shared->check);
        gb_grid_free(&check_case.grid);
        shared->passed += shared->check.outcome == GB_OUTCOME_OK ? 1 : 0;
        shared->declined += shared->check.outcome == GB_OUTCOME_SKIPPED ? 1 : 0;
    }
    gb_progress_clear(&progress);
}

gb_status gb_check_numbered(const gb_check *check, int64_t first, int64_t last,
                            gb_numbered_result *result, gb_error *error)
{
    case_range range = {check, first, last, gb_shared_memory_new(sizeof *result)};
    range.shared->number = first;
    const gb_status status =
        gb_check_in_worker(run_cases, &range, check->limits, &range.shared->check, error);
    *result = *range.shared;
    gb_shared_memory_free(range.shared, sizeof *result);
    return status;
}

typedef struct shrinking {
    const gb_check *check;
    gb_check_result *failure; /* of the smallest case so far */
    gb_check_result *shared;
    double deadline;
    const gb_check_case *check_case; /* the one being tried */
} shrinking;

/* What the kernel and the C library print as they fail was seen once, and is not wanted again. */
static void run_silently(void *context, gb_watchdog *watchdog)
{
    const shrinking *work = context;
    work->shared->outcome = GB_OUTCOME_OK;
    if (freopen("/dev/null", "w", stdout) != NULL && freopen("/dev/null", "w", stderr) != NULL) {
        gb_check_run_case(work->check, work->check_case, watchdog, work->shared);
    }
}

static bool still_fails(void *context, const gb_check_case *check_case)
{
    shrinking *work = context;
    if (gb_seconds_now() > work->deadline || gb_interrupted()) {
        return false;
    }
    /* Each case that hangs costs the whole wait, so the wait is cut to suit its size. */
    gb_limits limits = work->check->limits;
    limits.seconds = fmin(limits.seconds, 0.3 + 2e-5 * (double)gb_grid_cells(&check_case->grid));
    gb_error error;
    work->check_case = check_case;
    if (gb_check_in_worker(run_silently, work, limits, work->shared, &error) != GB_OK ||
        work->shared->outcome != work->failure->outcome || gb_check_options_refused(work->shared)) {
        return false;
    }
    *work->failure = *work->shared;
    return true;
}

bool gb_check_shrink_failure(const gb_check *check, bool known_to_fail_alone,
                             gb_check_case *check_case, gb_check_result *failure)
{
    shrinking work = {check, failure, gb_shared_memory_new(sizeof *failure),
                      gb_seconds_now() + SHRINKING_SECONDS, NULL};
    const bool alone = still_fails(&work, check_case) || known_to_fail_alone;
    if (alone) {
        gb_shrink(check_case, still_fails, &work);
    }
    gb_shared_memory_free(work.shared, sizeof *failure);
    return alone;
}

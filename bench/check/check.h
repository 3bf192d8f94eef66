/* Checking one kernel: the steps that the numbered cases (numbered.h) and a scenario's queries
 * (scenario.h) have in common, which are the harness's with a record of what passed.
 *
 * scripts/check-arm.sh links gb_check_run_case, the cases, the shrinker and the explanations with
 * no library but ours, so those must call nothing in GLib. */
#ifndef GRIDBENCH_BENCH_CHECK_CHECK_H
#define GRIDBENCH_BENCH_CHECK_CHECK_H

#include "bench/check/cases.h"
#include "bench/run/supervisor.h"
#include "bench/worker/solver_subject.h"

typedef struct gb_check {
    const gb_kernel *kernel;
    gb_spec spec;   /* its options */
    gb_cases cases; /* narrowed to the kernel */
    gb_limits limits;
} gb_check;

/* Plain data, which starts zeroed. A worker keeps it up to date in shared memory, since the worker
 * may die at any moment. */
typedef struct gb_check_result {
    int64_t latest; /* the number of the last case that was begun, or the index of the last query */

    /* Of the latest `prepare` and the searches after it. An error that the kernel returns counts as
     * GB_OUTCOME_WRONG, so that GB_OUTCOME_CRASHED always means the end of a process. */
    gb_setup setup;
    gb_outcome outcome;
    gb_error error;      /* the reason for any other outcome than GB_OUTCOME_OK */
    int32_t search;      /* the one that is running or has failed, from 0; -1 in `prepare` */
    char answers[65536]; /* after a case's wrong answer: the expected and the actual one, drawn */

    /* Of all the searches that have passed. */
    int64_t searches;
    uint32_t problems, isas; /* sets; `isas` are those that the kernel said it used */
    uint32_t threads;        /* a set of indices into the cases' thread counts */
    bool miscounted;         /* some `reached` was impossible */

    int64_t passed;   /* cases, or a scenario's queries */
    int64_t differed; /* those queries to which some answer was not the published length */
    int64_t declined; /* cases, or a scenario's searches */
    gb_error decline_reason;
} gb_check_result;

static inline bool gb_check_failed(const gb_check_result *result)
{
    return result->outcome != GB_OUTCOME_OK && result->outcome != GB_OUTCOME_SKIPPED;
}

/* Whether the failure is the user's: `prepare` said that the kernel's options are invalid. */
static inline bool gb_check_options_refused(const gb_check_result *result)
{
    return gb_check_failed(result) && result->search < 0 && result->error.status == GB_INVALID;
}

static inline void gb_check_count_if_declined(gb_check_result *result)
{
    if (result->outcome == GB_OUTCOME_SKIPPED) {
        result->declined++;
        result->decline_reason = result->error;
    }
}

/* The steps of a worker, whose watchdog may be NULL. The first two return whether they passed, and
 * the subject is to be released either way. */
bool gb_check_prepare(const gb_check *check, gb_setup setup, gb_solver_subject *subject,
                      gb_watchdog *watchdog, gb_check_result *result);
bool gb_check_search(const gb_check *check, gb_solver_subject *subject, const gb_question *question,
                     gb_watchdog *watchdog, gb_observation *seen, gb_check_result *result);
void gb_check_release(gb_solver_subject *subject, gb_watchdog *watchdog);

/* All the steps of one case. */
void gb_check_run_case(const gb_check *check, const gb_check_case *check_case,
                       gb_watchdog *watchdog, gb_check_result *result);

typedef void gb_check_work(const gb_check *check, const void *context, gb_watchdog *watchdog,
                           gb_check_result *result);

/* Runs `work` in a worker, and leaves an outcome in `result` however that ends. The time limit
 * holds between the kernel's calls too, since a kernel can leave a process hung anywhere.
 * Errors: GB_SYSTEM. */
gb_status gb_check_in_worker(const gb_check *check, gb_check_work *work, const void *context,
                             gb_check_result *result, gb_error *error);

#endif

/* The regression gate: its rules, and its error rates in seeded simulations. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <string.h>

#include "bench/report/tables/verdict.h"
#include "tests/support/samples.h"

static const gb_gate_options defaults = {.threshold = 0.05};

/* What is kept of a verdict once its runs are freed. */
typedef struct judgement {
    int exit_status;
    size_t counts[GB_CHANGE_COUNT];
    char sentence[512];
} judgement;

/* Judges two runs, or without `after` the sides of one. */
static judgement judge(const gb_results *before, const gb_results *after, gb_gate_options options)
{
    gb_summary old_run = summary_of(before);
    gb_summary new_run = summary_of(after != NULL ? after : before);
    gb_verdict verdict;
    assert_int_equal(after != NULL ? gb_judge_runs(&old_run, &new_run, &options, &verdict, NULL)
                                   : gb_judge_sides(&old_run, &options, &verdict, NULL),
                     GB_OK);
    judgement kept = {.exit_status = gb_verdict_exit_status(&verdict)};
    memcpy(kept.counts, verdict.counts, sizeof kept.counts);
    g_autofree char *sentence = gb_verdict_sentence(&verdict);
    g_strlcpy(kept.sentence, sentence, sizeof kept.sentence);
    gb_verdict_free(&verdict);
    gb_summary_free(&old_run);
    gb_summary_free(&new_run);
    return kept;
}

/* A quiet run of a yardstick, queue-bfs and `mine`, which is left out if its time is 0. */
static gb_results quiet_run(double yardstick_ns, double textbook_ns, double mine_ns, int32_t rounds)
{
    gb_results results = {0};
    gb_sample yardstick = sample_of("yardstick", 10, yardstick_ns);
    yardstick.key.role = GB_ROLE_YARDSTICK;
    add_rounds(&results, yardstick, rounds);
    add_rounds(&results, sample_of("queue-bfs", 10, textbook_ns), rounds);
    add_rounds(&results, sample_of("mine", 10, mine_ns), mine_ns > 0 ? rounds : 0);
    return results;
}

/* Judges against a quiet run in which everything took 100 ns, and frees `after`. */
static judgement judge_quiet(gb_results after, gb_gate_options options)
{
    gb_results before = quiet_run(100, 100, 100, 8);
    const judgement verdict = judge(&before, &after, options);
    gb_results_free(&before);
    gb_results_free(&after);
    return verdict;
}

static void a_regression_is_both_significant_and_above_the_threshold(void **state)
{
    (void)state;
    judgement verdict = judge_quiet(quiet_run(100, 70, 115, 8), defaults);
    assert_int_equal(verdict.exit_status, 1);
    assert_true(verdict.counts[GB_CHANGE_SLOWER] == 1 && verdict.counts[GB_CHANGE_FASTER] == 1);
    verdict = judge_quiet(quiet_run(100, 70, 115, 8), (gb_gate_options){.threshold = 0.2});
    assert_int_equal(verdict.exit_status, 0);
    verdict = judge_quiet(quiet_run(100, 100, 102, 8), (gb_gate_options){.threshold = 0});
    assert_int_equal(verdict.counts[GB_CHANGE_UNCHANGED], 2);
}

static void drift_is_taken_out_by_the_yardstick_or_the_baseline(void **state)
{
    (void)state;
    assert_int_equal(judge_quiet(quiet_run(140, 140, 140, 8), defaults).exit_status, 0);
    assert_int_equal(judge_quiet(quiet_run(80, 80, 104, 8), defaults).exit_status, 1);
    assert_int_equal(judge_quiet(quiet_run(100, 140, 140, 8), defaults).counts[GB_CHANGE_SLOWER],
                     2);
    const gb_gate_options ratios = {.threshold = 0.05, .baseline = "queue-bfs"};
    assert_int_equal(judge_quiet(quiet_run(100, 140, 140, 8), ratios).exit_status, 0);
    assert_int_equal(judge_quiet(quiet_run(100, 100, 130, 8), ratios).exit_status, 1);
}

static void a_case_that_only_one_run_has_is_new_or_missing(void **state)
{
    (void)state;
    g_auto(gb_results) before = quiet_run(100, 100, 100, 8);
    g_auto(gb_results) after = quiet_run(100, 100, 100, 8);
    add_rounds(&before, sample_of("mine", 5, 100), 8);
    add_rounds(&before, sample_of("mine", 20, 100), 8);
    add_rounds(&after, sample_of("mine", 30, 100), 8);
    const judgement verdict = judge(&before, &after, defaults);
    assert_int_equal(verdict.counts[GB_CHANGE_MISSING], 2);
    assert_int_equal(verdict.counts[GB_CHANGE_NEW], 1);
    assert_int_equal(verdict.counts[GB_CHANGE_UNCHANGED], 2);
    assert_int_equal(verdict.exit_status, 1);
}

static void lost_rows_fail_unless_allowed(void **state)
{
    (void)state;
    const gb_gate_options lenient = {.threshold = 0.05, .allow_missing = true};
    judgement verdict = judge_quiet(quiet_run(100, 100, 0, 8), defaults);
    assert_true(verdict.exit_status == 1 && verdict.counts[GB_CHANGE_MISSING] == 1);
    assert_int_equal(judge_quiet(quiet_run(100, 100, 0, 8), lenient).exit_status, 0);

    gb_results after = quiet_run(100, 100, 0, 8);
    gb_sample crash = sample_of("mine", 10, 0);
    crash.outcome = GB_OUTCOME_CRASHED;
    add_sample(&after, crash);
    add_rounds(&after, sample_of("extra", 10, 5), 8);
    verdict = judge_quiet(after, defaults);
    assert_true(verdict.exit_status == 1 && verdict.counts[GB_CHANGE_FAILING] == 1);
    assert_int_equal(verdict.counts[GB_CHANGE_NEW], 1);
}

/* Adds a row of `mine` that ended so; with GB_OUTCOME_COUNT, none. */
static void add_mine(gb_results *results, gb_outcome outcome, gb_side side, int64_t grid_side)
{
    gb_sample sample = sample_of("mine", grid_side, 100);
    sample.outcome = outcome;
    sample.key.side = side;
    add_rounds(results, sample, outcome == GB_OUTCOME_COUNT ? 0 : 8);
}

static judgement judge_outcomes(gb_outcome was, gb_outcome is, bool sides, bool allow_missing)
{
    g_auto(gb_results) before = quiet_run(100, 100, 0, 8);
    g_auto(gb_results) after = quiet_run(100, 100, 0, 8);
    gb_sample old_side = sample_of("queue-bfs", 10, 100);
    old_side.key.side = GB_SIDE_OLD;
    add_rounds(&before, old_side, sides ? 8 : 0);
    add_mine(&before, was, sides ? GB_SIDE_OLD : GB_SIDE_NEW, 10);
    add_mine(sides ? &before : &after, is, GB_SIDE_NEW, 10);
    return judge(&before, sides ? NULL : &after,
                 (gb_gate_options){.threshold = 0.05, .allow_missing = allow_missing});
}

static void a_wrong_or_crashed_row_fails_whatever_it_was_before(void **state)
{
    (void)state;
    for (gb_outcome was = 0; was <= GB_OUTCOME_COUNT; was++) {
        for (gb_outcome is = 0; is <= GB_OUTCOME_COUNT; is++) {
            for (int way = 0; way < 4; way++) {
                const bool allow_missing = way >= 2;
                const judgement verdict = judge_outcomes(was, is, way % 2, allow_missing);
                const bool lost = was == GB_OUTCOME_OK && is != GB_OUTCOME_OK && !allow_missing;
                if (is == GB_OUTCOME_WRONG || is == GB_OUTCOME_CRASHED) {
                    assert_int_equal(verdict.exit_status, 1);
                    assert_int_equal(verdict.counts[GB_CHANGE_FAILING], 1);
                    assert_string_equal(verdict.sentence, "Failed: 1 row is wrong or crashed.");
                } else {
                    assert_int_equal(verdict.exit_status, lost);
                }
            }
        }
    }
}

static void a_wrong_row_fails_in_a_new_case_and_with_nothing_in_common(void **state)
{
    (void)state;
    for (int32_t shared_rounds = 0; shared_rounds <= 8; shared_rounds += 4) {
        gb_results after = quiet_run(100, 100, 100, shared_rounds);
        add_mine(&after, GB_OUTCOME_WRONG, GB_SIDE_NEW, 11);
        add_mine(&after, GB_OUTCOME_CRASHED, GB_SIDE_NEW, 12);
        const judgement verdict = judge_quiet(after, (gb_gate_options){.allow_missing = true});
        assert_int_equal(verdict.exit_status, 1);
        assert_string_equal(verdict.sentence, "Failed: 2 rows are wrong or crashed.");
    }
}

static void too_little_evidence_is_never_a_pass(void **state)
{
    (void)state;
    judgement verdict = judge_quiet(quiet_run(100, 100, 100, 5), defaults);
    assert_int_equal(verdict.exit_status, 2);
    assert_non_null(strstr(verdict.sentence, "too few rounds"));

    gb_results other = {0};
    add_rounds(&other, sample_of("queue-bfs", 11, 100), 8);
    verdict = judge_quiet(other, (gb_gate_options){.allow_missing = true});
    assert_int_equal(verdict.exit_status, 2);
    assert_non_null(strstr(verdict.sentence, "no row in common"));
}

static void sides_of_one_run_show_a_small_change_through_shared_noise(void **state)
{
    (void)state;
    for (int slowed = 0; slowed <= 1; slowed++) {
        gb_results results = {0};
        for (int32_t round = 1; round <= 8; round++) {
            gb_sample sample = sample_of("mine", 10, 100 + 20 * (round * 5 % 8));
            sample.round = round;
            sample.key.side = GB_SIDE_OLD;
            add_sample(&results, sample);
            sample.key.side = GB_SIDE_NEW;
            sample.measured.time_ns *= slowed ? 1.06 : 1;
            add_sample(&results, sample);
        }
        assert_int_equal(judge(&results, NULL, defaults).exit_status, slowed);
        gb_results_free(&results);
    }
}

/* Twelve rows on a noisy machine: drift between runs and between cases, which each row feels a
 * little differently; rounds that vary by 10%; and one round in seven hit by a spike. */
static gb_results noisy_run(gb_random *random, int32_t rounds, double slowdown)
{
    static const char *const kernels[] = {"yardstick", "queue-bfs", "bidirectional", "mine"};
    static const double sensitivities[] = {1, 0.8, 1.2, 1.1};
    gb_results results = {0};
    const double run_drift = 0.06 * random_normal(random);
    for (int64_t side = 10; side < 14; side++) {
        const double drift = run_drift + 0.03 * random_normal(random);
        for (int i = 0; i < 4; i++) {
            gb_sample sample = sample_of(kernels[i], side, 0);
            sample.key.role = i == 0 ? GB_ROLE_YARDSTICK : GB_ROLE_KERNEL;
            const double level = sensitivities[i] * drift + 0.01 * random_normal(random);
            for (sample.round = 1; sample.round <= rounds; sample.round++) {
                const double scale = gb_random_below(random, 7) == 0 ? 0.4 : 0.1;
                sample.measured.time_ns = 1000 * (i == 3 ? slowdown : 1) *
                                          exp(level + scale * random_exponential(random));
                add_sample(&results, sample);
            }
        }
    }
    return results;
}

static void noise_seldom_fails_the_gate_and_a_slowed_kernel_nearly_always(void **state)
{
    (void)state;
    enum { REPEATS = 150 };
    gb_random random = gb_random_start(3);
    for (int32_t rounds = 6; rounds <= 8; rounds += 2) {
        int false_alarms = 0;
        int caught = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            gb_results before = noisy_run(&random, rounds, 1);
            gb_results same = noisy_run(&random, rounds, 1);
            gb_results slowed = noisy_run(&random, rounds, 1.3);
            false_alarms += judge(&before, &same, defaults).exit_status != 0;
            caught += judge(&before, &slowed, defaults).exit_status == 1;
            gb_results_free(&before);
            gb_results_free(&same);
            gb_results_free(&slowed);
        }
        assert_in_range(false_alarms, 0, REPEATS / 20);
        assert_in_range(caught, REPEATS - REPEATS / 20, REPEATS);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_regression_is_both_significant_and_above_the_threshold),
        cmocka_unit_test(drift_is_taken_out_by_the_yardstick_or_the_baseline),
        cmocka_unit_test(a_case_that_only_one_run_has_is_new_or_missing),
        cmocka_unit_test(lost_rows_fail_unless_allowed),
        cmocka_unit_test(a_wrong_or_crashed_row_fails_whatever_it_was_before),
        cmocka_unit_test(a_wrong_row_fails_in_a_new_case_and_with_nothing_in_common),
        cmocka_unit_test(too_little_evidence_is_never_a_pass),
        cmocka_unit_test(sides_of_one_run_show_a_small_change_through_shared_noise),
        cmocka_unit_test(noise_seldom_fails_the_gate_and_a_slowed_kernel_nearly_always),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

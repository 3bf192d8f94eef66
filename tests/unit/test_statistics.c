/* Estimates against known values, and their coverage in seeded simulations. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "bench/analysis/statistics.h"
#include "tests/support/samples.h"

enum { REPEATS = 2000, MOST = 100 };

static void medians_and_quantiles_are_known(void **state)
{
    (void)state;
    double values[20];
    for (int i = 0; i < 20; i++) {
        values[i] = (i * 7) % 20 + 1;
    }
    gb_sort_numbers(values, 20);
    assert_close(gb_median(values, 20), 10.5, 0);
    assert_close(gb_median(values, 5), 3, 0);
    assert_close(gb_quantile(values, 20, 0.95), 19, 0);
    assert_close(gb_quantile(values, 10, 0.95), 10, 0);
    assert_close(gb_quantile(values, 20, 0), 1, 0);
    assert_true(isnan(gb_median(values, 0)));
}

static void median_intervals_are_the_sign_tests(void **state)
{
    (void)state;
    static double positions[2000];
    for (int i = 0; i < 2000; i++) {
        positions[i] = i + 1;
    }
    static const int known[][2] = {{6, 1},  {8, 1},   {9, 2},    {12, 3},
                                   {20, 6}, {50, 18}, {100, 40}, {2000, 956}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++) {
        const gb_estimate median = gb_median_estimate(positions, (size_t)known[i][0]);
        assert_close(median.low, known[i][1], 0);
        assert_close(median.high, known[i][0] + 1 - known[i][1], 0);
    }
    assert_true(isnan(gb_median_estimate(positions, 5).low));
}

static void ratio_intervals_are_mann_and_whitneys(void **state)
{
    (void)state;
    const double above[] = {20, 21, 23, 26, 30, 47};
    const double below[] = {10, 10.5, 11.25, 12, 13.5, 19};
    double ratios[36];
    for (int i = 0; i < 36; i++) {
        ratios[i] = above[i / 6] / below[i % 6];
    }
    gb_sort_numbers(ratios, 36);
    /* The critical U for 6 and 6 is 5. */
    const gb_estimate ratio = gb_ratio_estimate(above, 6, below, 6);
    assert_close(ratio.value, 24.5 / 11.625, 1e-12);
    assert_close(ratio.low, ratios[5], 1e-9);
    assert_close(ratio.high, ratios[30], 1e-9);
    assert_true(isnan(gb_ratio_estimate(above, 5, below, 6).low));
}

static void student_agrees_with_the_tables(void **state)
{
    (void)state;
    assert_close(gb_student_bound(0.025, 1), 12.7062, 1e-4);
    assert_close(gb_student_bound(0.025, 5), 2.5706, 1e-4);
    assert_close(gb_student_bound(0.005, 10), 3.1693, 1e-4);
    assert_close(gb_student_bound(0.001, 30), 3.3852, 1e-4);
    assert_close(gb_student_bound(0.025, 1000), 1.9623, 1e-4);
    assert_close(gb_student_tail(-1, 1), 0.75, 1e-12);
    assert_close(gb_student_tail(0, 7), 0.5, 1e-12);
}

static void slopes_and_means_are_known(void **state)
{
    (void)state;
    const double x[] = {1, 2, 3, 4, 5};
    const double y[] = {2, 4, 5, 4, 5};
    const gb_estimate slope = gb_slope_estimate(x, y, 5);
    assert_close(slope.value, 0.6, 1e-12);
    assert_close(slope.high, 0.6 + 3.182446 * sqrt(0.08), 1e-5);
    assert_true(isnan(gb_slope_estimate(x, y, 2).low));
    assert_true(isnan(gb_slope_estimate(x, y, 1).value));

    const gb_estimate ratios[] = {{2, 2 * exp(-0.3), 2}, {8, 8 * exp(-0.4), 8}};
    const gb_estimate mean = gb_geometric_mean(ratios, 2);
    assert_close(mean.value, 4, 1e-12);
    assert_close(mean.low, 4 * exp(-0.25), 1e-12);
    assert_close(mean.high, 4, 1e-12);
}

/* Times with a floor and a heavy tail, whose median is `median`. */
static void draw_times(gb_random *random, double median, double *times, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        times[i] = median * exp(0.3 * (random_exponential(random) - log(2)));
    }
    gb_sort_numbers(times, count);
}

static int covers(gb_estimate estimate, double truth)
{
    return estimate.low <= truth && truth <= estimate.high;
}

static void intervals_cover_the_truth_95_times_in_100(void **state)
{
    (void)state;
    gb_random random = gb_random_start(1);
    static const size_t counts[] = {6, 9, 17, MOST};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        int medians = 0;
        int ratios = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            double slow[MOST];
            double fast[MOST];
            draw_times(&random, 300, slow, counts[i]);
            draw_times(&random, 100, fast, counts[i]);
            medians += covers(gb_median_estimate(slow, counts[i]), 300);
            ratios += covers(gb_ratio_estimate(slow, counts[i], fast, counts[i]), 3);
        }
        assert_in_range(medians, REPEATS * 935 / 1000, REPEATS * 980 / 1000);
        assert_in_range(ratios, REPEATS * 935 / 1000, REPEATS * 980 / 1000);
    }
}

static void slopes_and_means_cover_the_truth_too(void **state)
{
    (void)state;
    gb_random random = gb_random_start(2);
    const double x[] = {1, 2, 3, 4};
    int slopes = 0;
    int means = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        double y[4];
        gb_estimate ratios[4];
        for (int i = 0; i < 4; i++) {
            double slow[8];
            double fast[8];
            y[i] = 1.5 * x[i] + 0.1 * random_normal(&random);
            draw_times(&random, 300, slow, 8);
            draw_times(&random, 100, fast, 8);
            ratios[i] = gb_ratio_estimate(slow, 8, fast, 8);
        }
        slopes += covers(gb_slope_estimate(x, y, 4), 1.5);
        means += covers(gb_geometric_mean(ratios, 4), 3);
    }
    assert_in_range(slopes, REPEATS * 935 / 1000, REPEATS * 965 / 1000);
    assert_in_range(means, REPEATS * 935 / 1000, REPEATS * 995 / 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(medians_and_quantiles_are_known),
        cmocka_unit_test(median_intervals_are_the_sign_tests),
        cmocka_unit_test(ratio_intervals_are_mann_and_whitneys),
        cmocka_unit_test(student_agrees_with_the_tables),
        cmocka_unit_test(slopes_and_means_are_known),
        cmocka_unit_test(intervals_cover_the_truth_95_times_in_100),
        cmocka_unit_test(slopes_and_means_cover_the_truth_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Made-up samples, for the tests of storing and analysing them. Include it after cmocka.h. */
#ifndef TESTS_SUPPORT_SAMPLES_H
#define TESTS_SUPPORT_SAMPLES_H

#include <math.h>

#include "bench/analysis/summary.h"
#include "bench/record/results.h"
#include "tests/support/fraction.h"

/* cmocka's own check of reals is for floats, and passes a NaN. */
#define assert_close(actual, expected, tolerance)                                                  \
    assert_true(fabs((actual) - (expected)) <= (tolerance))

/* Round 1 of a kernel on an open grid of this side. */
static inline gb_sample sample_of(const char *kernel, int64_t side, double time_ns)
{
    return (gb_sample){.key = {.problem = "grid4",
                               .query = "pair",
                               .grid = "open",
                               .rows = side,
                               .cols = side,
                               .endpoints = "corners",
                               .sources = 1,
                               .kernel = kernel,
                               .threads = 1,
                               .isa = "best",
                               .ranks = 1},
                       .round = 1,
                       .grid = {.family = "open", .shape = "square"},
                       .exact = true,
                       .measured = {.threads_used = 1, .time_ns = time_ns}};
}

static inline void add_sample(gb_results *results, gb_sample sample)
{
    assert_int_equal(gb_results_add(results, &sample, NULL), GB_OK);
}

/* Adds rounds whose times rise by 1% of the first. */
static inline void add_rounds(gb_results *results, gb_sample sample, int32_t rounds)
{
    const double first = sample.measured.time_ns;
    for (sample.round = 1; sample.round <= rounds; sample.round++) {
        sample.measured.time_ns = first + first * (sample.round - 1) / 100;
        add_sample(results, sample);
    }
}

static inline gb_summary summary_of(const gb_results *results)
{
    gb_summary summary;
    assert_int_equal(gb_summarise(results->samples, results->sample_count, NULL, &summary, NULL),
                     GB_OK);
    return summary;
}

/* Checks a string that is for g_free, and frees it. */
static inline void assert_text(char *actual, const char *expected)
{
    assert_string_equal(actual, expected);
    g_free(actual);
}

/* With mean 1, and so with median log(2). */
static inline double random_exponential(gb_random *random)
{
    return -log(1 - gb_random_fraction(random));
}

static inline double random_normal(gb_random *random)
{
    const double radius = sqrt(2 * random_exponential(random));
    return radius * cos(2 * M_PI * gb_random_fraction(random));
}

#endif

/* The figures of one row, from its rounds. */
#include "bench/analysis/row.h"

#include <math.h>

/* Leaves the metric of each round in `values`, sorted. */
static void sort_metric(const gb_row *row, const gb_metric *metric, double *values)
{
    for (size_t i = 0; i < row->rounds; i++) {
        values[i] = gb_member_number(&metric->member, &row->samples[i]->measured);
    }
    gb_sort_numbers(values, row->rounds);
}

/* The row starts with the first round's measurements. `values` has room for every round. */
static void combine_metric(gb_row *row, const gb_metric *metric, double *values)
{
    sort_metric(row, metric, values);
    switch (metric->combination) {
    case GB_BY_MEDIAN:
        gb_member_set_number(&metric->member, &row->measured, gb_median(values, row->rounds));
        break;
    case GB_BY_LEAST:
        gb_member_set_number(&metric->member, &row->measured, values[0]);
        break;
    case GB_BY_GREATEST:
        gb_member_set_number(&metric->member, &row->measured, values[row->rounds - 1]);
        break;
    case GB_BY_FIRST:
        break;
    }
}

/* Medians drop the pauses that a round's mean keeps, so they give only each query's share of the
 * row's time. Otherwise the slowest query could be faster than the mean. */
static void share_out_time(gb_row *row, double *medians)
{
    double sum = 0;
    for (size_t query = 0; query < row->query_count; query++) {
        sum += medians[query];
    }
    const double scale = row->time_ns.value * (double)row->query_count / sum;
    for (size_t query = 0; query < row->query_count; query++) {
        row->queries[query].time_ns = medians[query] *= scale;
    }
}

/* A query's time is its median over the rounds, so that one disturbed call is not "the slowest". */
static void summarise_queries(gb_row *row)
{
    row->query_count = row->sample->query_count;
    row->queries = g_new(gb_timed_query, row->query_count);
    double *rounds = g_new0(double, row->rounds);
    double *medians = g_new0(double, row->query_count);
    size_t timed = 0;
    for (size_t query = 0; query < row->query_count; query++) {
        size_t count = 0;
        for (size_t i = 0; i < row->rounds; i++) {
            const gb_sample *sample = row->samples[i];
            if (query < sample->query_count && sample->queries[query].time_ns > 0) {
                rounds[count++] = sample->queries[query].time_ns;
            }
        }
        row->queries[query] = row->sample->queries[query];
        if (count > 0) {
            gb_sort_numbers(rounds, count);
            medians[timed++] = row->queries[query].time_ns = gb_median(rounds, count);
        }
    }
    if (timed > 1 && timed == row->query_count) {
        share_out_time(row, medians);
    }
    if (timed > 1) {
        gb_sort_numbers(medians, timed);
        row->p95_ns = gb_quantile(medians, timed, 0.95);
        row->slowest_ns = medians[timed - 1];
    }
    g_free(rounds);
    g_free(medians);
}

static double excess_length(const gb_row *row)
{
    double found = 0;
    double shortest = 0;
    for (size_t i = 0; i < row->query_count; i++) {
        if (row->queries[i].right_distance >= 0) {
            found += row->queries[i].distance;
            shortest += row->queries[i].right_distance;
        }
    }
    return shortest > 0 ? found / shortest - 1 : (double)NAN;
}

/* The gravest failure, as the outcomes are listed; or the first round if there is none. */
static const gb_sample *deciding_sample(const gb_sample *const *samples, size_t count)
{
    const gb_sample *deciding = samples[0];
    for (size_t i = 1; i < count; i++) {
        if (samples[i]->outcome != GB_OUTCOME_OK &&
            (deciding->outcome == GB_OUTCOME_OK || samples[i]->outcome < deciding->outcome)) {
            deciding = samples[i];
        }
    }
    return deciding;
}

void gb_row_init(gb_row *row, const gb_sample *const *samples, size_t count)
{
    const gb_estimate none = gb_no_estimate();
    const gb_sample *sample = deciding_sample(samples, count);
    *row = (gb_row){.sample = sample,
                    .key = &sample->key,
                    .measured = sample->measured,
                    .time_ns = none,
                    .first_ns = NAN,
                    .p95_ns = NAN,
                    .slowest_ns = NAN,
                    .excess = NAN,
                    .speedup = none,
                    .over_serial = none,
                    .over_one_thread = none};
    if (!gb_row_is_ok(row)) {
        return;
    }
    row->samples = samples;
    row->rounds = count;
    double *values = row->sorted_ns = g_new0(double, count);
    for (gb_metric_id metric = 0; metric < GB_METRIC_COUNT; metric++) {
        combine_metric(row, &gb_metrics[metric], values);
    }
    for (size_t i = 0; i < count; i++) {
        values[i] = samples[i]->measured.prepare_ns + samples[i]->measured.time_ns;
    }
    gb_sort_numbers(values, count);
    row->first_ns = gb_median(values, count);
    sort_metric(row, &gb_metrics[GB_METRIC_TIME], row->sorted_ns);
    row->time_ns = gb_median_estimate(row->sorted_ns, count);
    row->noisy = row->time_ns.high - row->time_ns.low > GB_NOISY_WIDTH * row->time_ns.value;
    summarise_queries(row);
    if (!row->sample->exact) {
        row->excess = excess_length(row);
    }
}

void gb_row_free(gb_row *row)
{
    g_free(row->sorted_ns);
    g_free(row->queries);
}

bool gb_row_is_ok(const gb_row *row)
{
    return row != NULL && row->sample->outcome == GB_OUTCOME_OK;
}

bool gb_row_is_faulty(const gb_row *row)
{
    return row != NULL &&
           (row->sample->outcome == GB_OUTCOME_WRONG || row->sample->outcome == GB_OUTCOME_CRASHED);
}

bool gb_row_is_parallel(const gb_row *row)
{
    return gb_key_total_threads(row->key) > 1;
}

double gb_row_metric(const gb_row *row, gb_metric_id metric)
{
    const gb_json_member *member = &gb_metrics[metric].member;
    const double value = gb_member_number(member, &row->measured);
    const bool applies = value != 0 || member->presence != GB_OMITTED_IF_EMPTY;
    return gb_row_is_ok(row) && applies ? value : (double)NAN;
}

gb_estimate gb_row_speedup(const gb_row *row, const gb_row *other)
{
    if (!gb_row_is_ok(row) || !gb_row_is_ok(other)) {
        return gb_no_estimate();
    }
    if (row == other) {
        return (gb_estimate){1, 1, 1};
    }
    return gb_ratio_estimate(other->sorted_ns, other->rounds, row->sorted_ns, row->rounds);
}

/* What several cases say together: growth with size, crossings, and mean speed-ups. */
#include "bench/analysis/trends.h"

#include <math.h>
#include <stdlib.h>

static int compare_rows(const void *first, const void *second)
{
    const gb_key *a = (*(const gb_row *const *)first)->key;
    const gb_key *b = (*(const gb_row *const *)second)->key;
    int order = gb_key_compare(a, b, GB_KERNEL_AXES);
    order = order != 0 ? order : gb_order(gb_key_cells(a), gb_key_cells(b));
    return order != 0 ? order : gb_key_compare(a, b, GB_CASE_AXES);
}

static void add_ok_rows(GPtrArray *rows, const gb_case *from)
{
    for (size_t i = 0; i < from->row_count && gb_row_is_ok(&from->rows[i]); i++) {
        g_ptr_array_add(rows, &from->rows[i]);
    }
}

/* A new list that has a list for each kernel, of its rows from the smallest size up. */
static GPtrArray *split_by_kernel(GPtrArray *rows)
{
    g_ptr_array_sort(rows, compare_rows);
    GPtrArray *kernels = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const gb_row *previous = NULL;
    for (guint i = 0; i < rows->len; i++) {
        gb_row *row = rows->pdata[i];
        if (previous == NULL || gb_key_compare(previous->key, row->key, GB_KERNEL_AXES) != 0) {
            g_ptr_array_add(kernels, g_ptr_array_new());
        }
        g_ptr_array_add(kernels->pdata[kernels->len - 1], row);
        previous = row;
    }
    return kernels;
}

static GPtrArray *split_series(const gb_series *series)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (size_t i = 0; i < series->case_count; i++) {
        if (!series->cases[i].grid.disconnected) {
            add_ok_rows(rows, &series->cases[i]);
        }
    }
    return split_by_kernel(rows);
}

static gb_growth fit_growth(const GPtrArray *rows)
{
    double *log_cells = g_new(double, 2 * (size_t)rows->len);
    double *log_times = log_cells + rows->len;
    for (guint i = 0; i < rows->len; i++) {
        const gb_row *row = rows->pdata[i];
        log_cells[i] = log((double)gb_key_cells(row->key));
        log_times[i] = log(row->time_ns.value);
    }
    const gb_estimate exponent = gb_slope_estimate(log_cells, log_times, rows->len);
    g_free(log_cells);
    return (gb_growth){rows->pdata[rows->len - 1], rows->len, exponent};
}

GArray *gb_find_growths(const gb_series *series)
{
    GArray *growths = g_array_new(FALSE, FALSE, sizeof(gb_growth));
    g_autoptr(GPtrArray) kernels = split_series(series);
    for (guint i = 0; i < kernels->len; i++) {
        const gb_growth growth = fit_growth(kernels->pdata[i]);
        if (!isnan(growth.exponent.value)) {
            g_array_append_val(growths, growth);
        }
    }
    return growths;
}

/* Two kernels are compared from the smallest size up. */
typedef struct crossing_search {
    const gb_row *leader; /* clearly ahead at its size, the last at which one was; or NULL */
    bool first_leads;
    double last_cells;
    double last_lead;     /* the logarithm of the first's speed-up over the second */
    double meeting_cells; /* where the medians last changed places */
} crossing_search;

static void compare_at_size(crossing_search *state, const gb_row *first, const gb_row *second,
                            GArray *crossings)
{
    const gb_estimate speedup = gb_row_speedup(first, second);
    const double cells = (double)gb_key_cells(first->key);
    const double lead = log(speedup.value);
    if (state->leader != NULL && (lead > 0) != (state->last_lead > 0)) {
        /* Both curves are taken as straight between the two sizes on a log-log plot. */
        const double share = state->last_lead / (state->last_lead - lead);
        state->meeting_cells = state->last_cells * pow(cells / state->last_cells, share);
    }
    state->last_cells = cells;
    state->last_lead = lead;
    const bool first_leads = speedup.low > 1;
    if (!first_leads && !(speedup.high < 1)) {
        return;
    }
    const gb_row *leader = first_leads ? first : second;
    if (state->leader != NULL && first_leads != state->first_leads) {
        const gb_estimate where = {state->meeting_cells, (double)gb_key_cells(state->leader->key),
                                   cells};
        const gb_crossing crossing = {state->leader, leader, where};
        g_array_append_val(crossings, crossing);
    }
    state->leader = leader;
    state->first_leads = first_leads;
}

static void add_crossings(const GPtrArray *first, const GPtrArray *second, GArray *crossings)
{
    crossing_search state = {0};
    for (guint i = 0, j = 0; i < first->len && j < second->len;) {
        const gb_row *a = first->pdata[i];
        const gb_row *b = second->pdata[j];
        const int order = gb_order(gb_key_cells(a->key), gb_key_cells(b->key));
        if (order == 0 && a->place > 0 && b->place > 0) {
            compare_at_size(&state, a, b, crossings);
        }
        i += order <= 0;
        j += order >= 0;
    }
}

GArray *gb_find_crossings(const gb_series *series)
{
    GArray *crossings = g_array_new(FALSE, FALSE, sizeof(gb_crossing));
    g_autoptr(GPtrArray) kernels = split_series(series);
    for (guint i = 0; i < kernels->len; i++) {
        for (guint j = 0; j < i; j++) {
            add_crossings(kernels->pdata[j], kernels->pdata[i], crossings);
        }
    }
    return crossings;
}

static gb_mean_speedup take_mean(const GPtrArray *rows)
{
    gb_mean_speedup mean = {.row = rows->pdata[0], .cases = rows->len};
    gb_estimate *speedups = g_new(gb_estimate, rows->len);
    for (guint i = 0; i < rows->len; i++) {
        const gb_row *row = rows->pdata[i];
        speedups[i] = row->speedup;
        mean.wins += row->place == 1;
    }
    mean.speedup = gb_geometric_mean(speedups, rows->len);
    g_free(speedups);
    return mean;
}

static int compare_means(const void *first, const void *second)
{
    const gb_mean_speedup *a = first;
    const gb_mean_speedup *b = second;
    int order = gb_order((int64_t)b->cases, (int64_t)a->cases);
    order = order != 0 ? order : gb_order_numbers(b->speedup.value, a->speedup.value);
    return order != 0 ? order : gb_key_compare(a->row->key, b->row->key, GB_KERNEL_AXES);
}

/* Whether the gap between two means is within their errors, added in quadrature. */
static bool are_tied(gb_estimate ahead, gb_estimate behind)
{
    return log(ahead.value / behind.value) <=
           hypot(log(ahead.value / ahead.low), log(behind.high / behind.value));
}

static void place_means(gb_mean_ranking *ranking)
{
    qsort(ranking->means, ranking->mean_count, sizeof *ranking->means, compare_means);
    gb_mean_speedup *leader = NULL;
    for (size_t i = 0; i < ranking->mean_count && ranking->means[i].cases == ranking->case_count;
         i++) {
        gb_mean_speedup *mean = &ranking->means[i];
        if (leader != NULL && are_tied(leader->speedup, mean->speedup)) {
            mean->place = leader->place;
            mean->tied = leader->tied = true;
        } else {
            mean->place = (int32_t)i + 1;
            leader = mean;
        }
    }
}

/* Where the cases ran different kernels, the few that ran in all may just be the slow ones. */
static bool includes_the_winners(const gb_mean_ranking *ranking)
{
    size_t placed_wins = 0;
    size_t other_wins = 0;
    for (size_t i = 0; i < ranking->mean_count; i++) {
        *(ranking->means[i].place > 0 ? &placed_wins : &other_wins) += ranking->means[i].wins;
    }
    return placed_wins > other_wins;
}

/* The cases agree in GB_WORK_AXES. */
static void add_mean_ranking(const gb_case *cases, size_t count, bool maps, GArray *rankings)
{
    gb_mean_ranking ranking = {.maps = maps};
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (size_t i = 0; i < count; i++) {
        if (cases[i].winner != NULL && cases[i].baseline != NULL &&
            maps == gb_case_is_file(&cases[i])) {
            add_ok_rows(rows, &cases[i]);
            ranking.baseline = cases[i].baseline;
            ranking.case_count++;
        }
    }
    if (ranking.case_count < 2) {
        return;
    }
    g_autoptr(GPtrArray) kernels = split_by_kernel(rows);
    ranking.means = g_new(gb_mean_speedup, kernels->len);
    for (guint i = 0; i < kernels->len; i++) {
        const gb_mean_speedup mean = take_mean(kernels->pdata[i]);
        if (mean.row->sample->exact) {
            ranking.means[ranking.mean_count++] = mean;
        }
    }
    place_means(&ranking);
    if (maps || includes_the_winners(&ranking)) {
        g_array_append_val(rankings, ranking);
    } else {
        g_free(ranking.means);
    }
}

static void clear_ranking(void *ranking)
{
    g_free(((gb_mean_ranking *)ranking)->means);
}

GArray *gb_find_mean_rankings(const gb_summary *summary)
{
    GArray *rankings = g_array_new(FALSE, FALSE, sizeof(gb_mean_ranking));
    g_array_set_clear_func(rankings, clear_ranking);
    const gb_case *cases = summary->cases;
    for (size_t first = 0, end = 0; first < summary->case_count; first = end) {
        while (end < summary->case_count &&
               gb_key_compare(cases[end].key, cases[first].key, GB_WORK_AXES) == 0) {
            end++;
        }
        add_mean_ranking(cases + first, end - first, true, rankings);
        add_mean_ranking(cases + first, end - first, false, rankings);
    }
    return rankings;
}

const gb_mean_ranking *gb_mean_ranking_of(const GArray *rankings, const gb_case *within)
{
    for (guint i = 0; i < rankings->len; i++) {
        const gb_mean_ranking *ranking = &g_array_index(rankings, gb_mean_ranking, i);
        if (ranking->maps == gb_case_is_file(within) &&
            gb_key_compare(ranking->baseline->key, within->key, GB_WORK_AXES) == 0) {
            return ranking;
        }
    }
    return NULL;
}

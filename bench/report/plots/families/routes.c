/* Time against the length of the route, for cases that time many pairs. */
#include <string.h>

#include "bench/report/plots/plotter.h"

enum { MOST_BINS = 12, QUERIES_PER_BIN = 4 };

static const gb_plot_kind route_kind = {
    .stem = "route",
    .heading = "Time against route length",
    .caption = "Queries of similar length are pooled. A point is their median time, and its bar "
               "spans the middle half of them.",
    .section = GB_SECTION_CASES,
    .x = {"cost of the shortest route", GB_SCALE_LINEAR},
    .y = {"time for one search", GB_SCALE_TIME},
    .most = 8};

static int compare_queries(const void *left, const void *right)
{
    const gb_timed_query *a = left;
    const gb_timed_query *b = right;
    const int order = gb_order_numbers(a->right_distance, b->right_distance);
    return order != 0 ? order : gb_order_numbers(a->time_ns, b->time_ns);
}

static void plot_bin(const gb_figure *figure, gb_curve *curve, const gb_timed_query *queries,
                     size_t count)
{
    double *times = g_new(double, count);
    for (size_t i = 0; i < count; i++) {
        times[i] = queries[i].time_ns;
    }
    gb_sort_numbers(times, count);
    const gb_estimate time = {gb_median(times, count), gb_quantile(times, count, 0.25),
                              gb_quantile(times, count, 0.75)};
    gb_figure_plot(figure, curve, queries[count / 2].right_distance, time);
    g_free(times);
}

static void plot_row(const gb_figure *figure, gb_curve *curve, const gb_row *row)
{
    g_autoptr(GArray) timed = g_array_new(FALSE, FALSE, sizeof(gb_timed_query));
    for (size_t i = 0; i < row->query_count; i++) {
        const gb_timed_query *query = &row->queries[i];
        g_array_append_vals(timed, query, query->right_distance >= 0 && query->time_ns > 0);
    }
    g_array_sort(timed, compare_queries);
    const gb_timed_query *routes = (gb_timed_query *)timed->data;
    const size_t count = timed->len;
    /* Routes of nearly one length, as between the same cells on several seeds, make no curve. */
    if (count > 0 && routes[count - 1].right_distance > 2 * routes[0].right_distance) {
        size_t bins = count < 3 * (size_t)QUERIES_PER_BIN ? count : count / QUERIES_PER_BIN;
        bins = MIN(bins, MOST_BINS);
        for (size_t bin = 0; bin < bins; bin++) {
            const size_t first = bin * count / bins;
            plot_bin(figure, curve, routes + first, (bin + 1) * count / bins - first);
        }
    }
}

/* A map is a group of its own. A generated grid's sizes are one, of which the largest is drawn. */
static bool classify_by_grid(const gb_plot_case *item, gb_grouping *grouping)
{
    const gb_case *within = item->within;
    grouping->subject = gb_subject_label(within, within->grid.name, NULL);
    grouping->identity = g_strdup_printf("%s %s %s %s", within->grid.name, within->grid.shape,
                                         within->key->grid, within->key->endpoints);
    grouping->order = (double)within->cells;
    return strcmp(within->key->query, "field") != 0 && !within->grid.disconnected &&
           strcmp(within->key->endpoints, "corners") != 0;
}

static void draw_routes(gb_plotter *plotter, const gb_plot_group *group)
{
    const gb_case *largest = group->cases[group->count - 1]->within;
    g_autofree char *subject = gb_case_label(largest);
    gb_figure *figure = gb_figure_new(&route_kind, group->alike, subject);
    for (size_t i = 0; i < group->count; i++) {
        const gb_case *within = group->cases[i]->within;
        for (size_t j = 0; j < within->row_count && within->cells == largest->cells; j++) {
            gb_curve *curve = gb_main_curve(plotter, figure, group->cases[i], &within->rows[j]);
            if (curve != NULL) {
                plot_row(figure, curve, &within->rows[j]);
            }
        }
    }
    gb_figures_add(plotter->figures, figure, 3);
}

void gb_plot_routes(gb_plotter *plotter)
{
    gb_for_each_group(plotter, classify_by_grid, draw_routes);
}

/* What one kernel gains over another as the grid grows, for two classic pairs of kernels.
 * A point is a ratio within one case, so curves for different queries can share a plot. */
#include "bench/report/plots/plotter.h"

static const gb_plot_kind deque_kind = {
    .stem = "deque-over-heap",
    .heading = "What deque-01 gains over dijkstra-heap",
    .caption = "Where moves cost 0 or 1, a deque keeps the order that Dijkstra's algorithm pays a "
               "heap for. Above the grey line, the deque is faster.",
    .section = GB_SECTION_GAINS,
    .x = {"cells", GB_SCALE_CELLS},
    .y = {"times as fast as dijkstra-heap", GB_SCALE_LINEAR},
    .most_alike = 3,
    .most = 3};

static const gb_plot_kind two_ended_kind = {
    .stem = "bidirectional-over-bfs",
    .heading = "What bidirectional gains over queue-bfs",
    .caption = "Two frontiers gain by the cells that they never reach. Between opposite corners of "
               "a grid that is few; between random pairs it is more.",
    .section = GB_SECTION_GAINS,
    .x = {"cells", GB_SCALE_CELLS},
    .y = {"times as fast as queue-bfs", GB_SCALE_LINEAR},
    .most_alike = 1,
    .most = 4};

static void draw_gain(gb_plotter *plotter, const gb_plot_group *group, const gb_plot_kind *kind,
                      const char *kernel, const char *compared_with)
{
    gb_figure *figure = gb_figure_new(kind, group->alike, group->subject);
    gb_curve *no_gain = gb_figure_reference(figure, "no gain");
    for (size_t i = 0; i < group->count; i++) {
        const gb_case *within = group->cases[i]->within;
        const gb_row *row = gb_case_find_kernel(within, kernel);
        const gb_row *other = gb_case_find_kernel(within, compared_with);
        if (row != NULL && other != NULL) {
            g_autofree char *name = gb_subject_label(within, NULL, NULL);
            gb_curve *curve = gb_row_curve(plotter, figure, group->cases[i], row, name);
            gb_figure_plot(figure, curve, (double)within->cells, gb_row_speedup(row, other));
            gb_figure_plot(figure, no_gain, (double)within->cells, gb_point_estimate(1));
        }
    }
    gb_figures_add(plotter->figures, figure, 2);
}

static void draw_gains(gb_plotter *plotter, const gb_plot_group *group)
{
    const gb_problem_descriptor *problem = group->cases[0]->within->problem;
    if (problem != NULL && problem->cost == GB_COST_WALLS) {
        draw_gain(plotter, group, &deque_kind, "deque-01", "dijkstra-heap");
    } else {
        draw_gain(plotter, group, &two_ended_kind, "bidirectional", "queue-bfs");
    }
}

static bool classify_by_problem_and_grid(const gb_plot_case *item, gb_grouping *grouping)
{
    const gb_case *within = item->within;
    grouping->subject = g_strdup_printf("%s, %s", within->key->problem, within->grid.name);
    grouping->identity = g_strdup(within->grid.shape);
    grouping->alike = g_strdup_printf("%s %s", within->key->problem, within->grid.family);
    grouping->order = (double)within->cells;
    return !gb_case_is_file(within) && !within->grid.disconnected;
}

void gb_plot_gains(gb_plotter *plotter)
{
    gb_for_each_group(plotter, classify_by_problem_and_grid, draw_gains);
}

/* Time against the share of walls, for grids that differ in nothing else. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include <gridbench/spec.h>

#include "bench/report/plots/plotter.h"

static const gb_plot_kind walls_kind = {
    .stem = "walls",
    .heading = "Time against wall density",
    .caption = "Lower is faster. Where the plot is shaded, the walls have cut the grid into "
               "pockets, so a search ends at once and says little about a kernel.",
    .section = GB_SECTION_WALLS,
    .x = {"walls (%)", GB_SCALE_PERCENT},
    .y = {"time for one search", GB_SCALE_TIME},
    .with_floor = true,
    .most_alike = 4,
    .most = 16};

/* Writes the spec with P for its share of walls, which a lock calls `dead`. False without one. */
static bool without_density(const char *grid, char *text, size_t size)
{
    gb_spec spec;
    if (gb_spec_parse(grid, &spec, NULL) != GB_OK) {
        return false;
    }
    for (gb_option *option = spec.options; option < spec.options + spec.option_count; option++) {
        if (strcmp(option->key, "walls") == 0 || strcmp(option->key, "dead") == 0) {
            snprintf(option->value, sizeof option->value, "P");
            gb_spec_format(&spec, text, size);
            return true;
        }
    }
    return false;
}

static bool classify_by_density(const gb_plot_case *item, gb_grouping *grouping)
{
    const gb_case *within = item->within;
    char grid[256];
    if (gb_case_is_file(within) || gb_case_is_weak(within) ||
        !without_density(within->grid.name, grid, sizeof grid)) {
        return false;
    }
    grouping->subject = gb_subject_label(within, grid, gb_size_label(within).text);
    grouping->alike = gb_subject_label(within, grid, NULL);
    grouping->identity = g_strdup_printf("%020" PRId64, within->cells);
    grouping->order = within->grid.walls;
    return true;
}

static void draw_walls(gb_plotter *plotter, const gb_plot_group *group)
{
    gb_figure *figure = gb_figure_new(&walls_kind, group->alike, group->subject);
    double connected_to = 0;
    for (size_t i = 0; i < group->count; i++) {
        const gb_plot_case *item = group->cases[i];
        const gb_case *within = item->within;
        const double percent = 100 * within->grid.walls;
        gb_add_case_points(plotter, figure, item, percent);
        if (!within->grid.disconnected) {
            connected_to = percent;
            figure->shade_from = NAN;
        } else if (isnan(figure->shade_from)) {
            figure->shade_from = (connected_to + percent) / 2;
        }
    }
    if (gb_figures_add(plotter->figures, figure, 3)) {
        gb_cover_group(group);
    }
}

void gb_plot_walls(gb_plotter *plotter)
{
    gb_for_each_group(plotter, classify_by_density, draw_walls);
}

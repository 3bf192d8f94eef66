/* Buildings among random walls.
 *
 * A site must reach every building. So buildings stand only on plots, the cells with two odd
 * coordinates, where they cannot shut each other in, and each has a yard with no walls. */
#include "datasets/generators/canvas.h"

enum { BUILDINGS, WALLS };
enum { YARD = 3 }; /* cells on each side of a building */

static int64_t plots_along(int64_t cells)
{
    return gb_max(1, cells / 2);
}

/* index * plots / count, without overflow. */
static int64_t first_plot(int64_t index, int64_t plots, int64_t count)
{
    return index * (plots / count) + index * (plots % count) / count;
}

/* The plots are dealt into `count` runs in row-major order, and a building picks from its own. */
static gb_cell place_building(const gb_canvas *canvas, int64_t index, int64_t count)
{
    const int64_t plot_cols = plots_along(canvas->cols);
    const int64_t plots = plots_along(canvas->rows) * plot_cols;
    const int64_t first = first_plot(index, plots, count);
    gb_random random = gb_canvas_random(canvas, -1, index);
    const int64_t plot =
        first + gb_random_below(&random, first_plot(index + 1, plots, count) - first);
    return (gb_cell){gb_min(plot / plot_cols * 2 + 1, canvas->rows - 1),
                     gb_min(plot % plot_cols * 2 + 1, canvas->cols - 1)};
}

static void paint(const gb_canvas *canvas)
{
    const int64_t count =
        gb_min(canvas->settings[BUILDINGS], plots_along(canvas->rows) * plots_along(canvas->cols));
    gb_canvas_scatter(canvas, canvas->settings[WALLS]);
    for (int64_t index = 0; index < count; index++) {
        const gb_cell cell = place_building(canvas, index, count);
        gb_canvas_open(canvas, cell.row - YARD, cell.col - YARD, 2 * YARD + 1, 2 * YARD + 1);
    }
    gb_canvas_set_values(canvas, GB_LAND, GB_BLOCKED);
    for (int64_t index = 0; index < count; index++) {
        const gb_cell cell = place_building(canvas, index, count);
        const int64_t row = cell.row - canvas->first_row;
        gb_canvas_set(canvas, cell.row, cell.col, true);
        if (canvas->band->values != NULL && gb_grid_contains(canvas->band, row, cell.col)) {
            canvas->band->values[row * canvas->cols + cell.col] = GB_BUILDING;
        }
    }
}

const gb_generator gb_generator_town = {
    .name = "town",
    .description = "buildings, each in an open yard, among random walls",
    .problems = GB_BIT(GB_BUILDINGS),
    .seeded = true,
    .setting_count = 2,
    .settings = {[BUILDINGS] = {.name = "buildings",
                                .description = "how many; at most a quarter of the cells get one",
                                .default_text = "16",
                                .kind = GB_SETTING_COUNT,
                                .least = 1,
                                .most = 100000},
                 [WALLS] = {.name = "walls",
                            .description = "the share of walls outside the yards",
                            .default_text = "0.2",
                            .kind = GB_SETTING_SHARE}},
    .paint = paint,
};

/* Buildings among random walls.
 *
 * The problem has an answer only if some land cell reaches every building. So buildings stand only
 * on lots, the cells with two odd coordinates, where they cannot enclose each other, and each has a
 * yard, a square around it with no walls. */
#include "datasets/generators/generator.h"

enum { BUILDINGS, WALLS };
enum { YARD = 3 }; /* cells on each side of a building */

static int64_t lots_along(int64_t cells)
{
    return gb_max(1, cells / 2);
}

/* index * lots / count, without overflow. */
static int64_t first_lot(int64_t index, int64_t lots, int64_t count)
{
    return index * (lots / count) + index * (lots % count) / count;
}

/* Splits the lots, in row-major order, into `count` equal ranges, and picks a random one from the
 * range `index`. So no two buildings share a lot. */
static gb_cell building_cell(const gb_generator_band *band, int64_t index, int64_t count)
{
    const int64_t lot_cols = lots_along(band->cols);
    const int64_t lots = lots_along(band->rows) * lot_cols;
    const int64_t first = first_lot(index, lots, count);
    gb_random random = gb_band_random(band, -1, index);
    const int64_t lot = first + gb_random_below(&random, first_lot(index + 1, lots, count) - first);
    return (gb_cell){gb_min(lot / lot_cols * 2 + 1, band->rows - 1),
                     gb_min(lot % lot_cols * 2 + 1, band->cols - 1)};
}

static void generate(const gb_generator_band *band)
{
    const int64_t count =
        gb_min(band->settings[BUILDINGS], lots_along(band->rows) * lots_along(band->cols));
    gb_band_set_random_walls(band, band->settings[WALLS]);
    for (int64_t index = 0; index < count; index++) {
        const gb_cell cell = building_cell(band, index, count);
        gb_band_open_rectangle(band, cell.row - YARD, cell.col - YARD, 2 * YARD + 1, 2 * YARD + 1);
    }
    gb_band_set_values(band, GB_LAND, GB_BLOCKED);
    for (int64_t index = 0; index < count; index++) {
        const gb_cell cell = building_cell(band, index, count);
        const int64_t row = cell.row - band->first_row;
        gb_band_set_wall(band, cell.row, cell.col, true);
        if (band->cells->values != NULL && gb_grid_contains(band->cells, row, cell.col)) {
            band->cells->values[row * band->cols + cell.col] = GB_BUILDING;
        }
    }
}

const gb_generator gb_generator_town = {
    .name = "town",
    .description = "buildings, each in an open yard, among random walls",
    .problem = GB_BUILDINGS,
    .seeded = true,
    .setting_count = 2,
    .settings = {[BUILDINGS] = {.name = "buildings",
                                .description = "how many; at most a quarter of the cells get one",
                                .default_text = "16",
                                .kind = GB_SETTING_COUNT,
                                .min = 1,
                                .max = 100000},
                 [WALLS] = {.name = "walls",
                            .description = "the share of walls outside the yards",
                            .default_text = "0.2",
                            .kind = GB_SETTING_SHARE}},
    .generate = generate,
};

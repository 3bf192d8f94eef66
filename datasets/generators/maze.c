/* A maze by recursive division.
 *
 * Junctions are the cells with two even coordinates. A region of junctions is cut in two by a wall
 * with one door, until each region is one junction. One door a cut makes a spanning tree, so there
 * is exactly one route between any two cells. A region's choices come from its own seed, so regions
 * that miss the band are skipped.
 *
 * Each side of a region lies along one earlier cut, and so has at most one door. A region carries
 * those four doors down with it. A junction thus knows whether it is a dead end without looking at
 * the grid, so braiding (opening dead ends into loops) needs no rows but the band's. */
#include "datasets/generators/generator.h"

enum { BRAID };
enum { ROW, COL, DIMENSIONS };
enum { BEFORE, AFTER, ENDS };
enum { NO_DOOR = -1 };

/* A rectangle of junctions. Its numbers count junctions, not cells. */
typedef struct region {
    int64_t first[DIMENSIONS], count[DIMENSIONS];
    int64_t door[DIMENSIONS][ENDS]; /* [ROW][BEFORE] is the column of the door in the top side */
    uint64_t seed;
} region;

static int64_t junctions_along(int64_t cells)
{
    return (cells + 1) / 2;
}

static void generate_junction(const gb_generator_band *band, const region *junction)
{
    const gb_cell centre = {2 * junction->first[ROW], 2 * junction->first[COL]};
    const int64_t limit[DIMENSIONS] = {junctions_along(band->rows), junctions_along(band->cols)};
    gb_cell closed[DIMENSIONS * ENDS];
    int closed_count = 0;
    int door_count = 0;
    gb_band_set_wall(band, centre.row, centre.col, false);
    for (int dimension = 0; dimension < DIMENSIONS; dimension++) {
        for (int end = 0; end < ENDS; end++) {
            const int step = end == BEFORE ? -1 : 1;
            const int64_t neighbour = junction->first[dimension] + step;
            const gb_cell side = {centre.row + (dimension == ROW ? step : 0),
                                  centre.col + (dimension == COL ? step : 0)};
            if (junction->door[dimension][end] == junction->first[1 - dimension]) {
                gb_band_set_wall(band, side.row, side.col, false);
                door_count++;
            } else if (neighbour >= 0 && neighbour < limit[dimension]) {
                closed[closed_count++] = side;
            }
        }
    }
    gb_random random = {junction->seed};
    if (door_count == 1 && closed_count > 0 && gb_chance(&random, band->settings[BRAID])) {
        const gb_cell side = closed[gb_random_below(&random, closed_count)];
        gb_band_set_wall(band, side.row, side.col, false);
    }
}

/* Recurses into the part before each cut, and loops on the part after it. */
static void divide(const gb_generator_band *band, region *rest)
{
    while (2 * rest->first[ROW] - 1 < band->end_row &&
           2 * (rest->first[ROW] + rest->count[ROW]) > band->first_row) {
        const int64_t row_cuts = rest->count[ROW] - 1;
        const int64_t col_cuts = rest->count[COL] - 1;
        if (row_cuts + col_cuts == 0) {
            generate_junction(band, rest);
            return;
        }
        gb_random random = {rest->seed};
        const int tie_break = (int)gb_random_below(&random, DIMENSIONS);
        const int dimension = row_cuts > col_cuts ? ROW : col_cuts > row_cuts ? COL : tie_break;
        region part = *rest;
        part.count[dimension] = 1 + gb_random_below(&random, rest->count[dimension] - 1);
        part.door[dimension][AFTER] =
            rest->first[1 - dimension] + gb_random_below(&random, rest->count[1 - dimension]);
        part.seed = gb_random_next(&random);
        rest->first[dimension] += part.count[dimension];
        rest->count[dimension] -= part.count[dimension];
        rest->door[dimension][BEFORE] = part.door[dimension][AFTER];
        rest->seed = gb_random_next(&random);
        divide(band, &part);
    }
}

static void generate(const gb_generator_band *band)
{
    region whole = {
        .count = {junctions_along(band->rows), junctions_along(band->cols)},
        .door = {{NO_DOOR, NO_DOOR}, {NO_DOOR, NO_DOOR}},
        .seed = gb_mix(band->seed),
    };
    const int64_t last_junction_col = 2 * (whole.count[COL] - 1);
    gb_band_fill_rows(band, band->first_row, band->end_row);
    divide(band, &whole);
    /* A side of even length ends in a line of walls. Join the bottom right corner to the last
     * junction through that line, which makes no loop. */
    gb_band_open_rectangle(band, band->rows - 1, last_junction_col, 1, 2);
}

const gb_generator gb_generator_maze = {
    .name = "maze",
    .description = "corridors one cell wide, with one route between any two cells unless braided",
    .problem = GB_GRID4,
    .seeded = true,
    .setting_count = 1,
    .settings = {[BRAID] = {.name = "braid",
                            .description = "the share of dead ends that are opened into loops",
                            .default_text = "0",
                            .kind = GB_SETTING_SHARE}},
    .generate = generate,
};

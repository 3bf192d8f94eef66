/* As a map's legend does, says which cell each number, character and shade of grey in a file stands
 * for, given the problem and --walls.
 *
 * A cell is given as its value, a byte that the problem's gb_cell_kind explains: 0 for open and 1
 * for a wall; or a cost, with 0 for a wall; or GB_LAND, GB_BUILDING or GB_BLOCKED. Each rule here
 * is a switch on that kind, so a new kind does not compile until it has all of them. */
#ifndef GRIDBENCH_DATASETS_FORMATS_LEGEND_H
#define GRIDBENCH_DATASETS_FORMATS_LEGEND_H

#include <stddef.h>

#include "kernels/core/problem_descriptor.h"

enum { GB_NOT_A_CELL = -1, GB_MAX_WALL_ITEMS = 32, GB_WHITE = 255, GB_ASCII = 128 };

typedef struct gb_legend {
    gb_problem problem;
    bool inverted; /* --walls light */
    bool nan_is_wall;
    size_t range_count, character_count;
    struct {
        double low, high;
    } ranges[GB_MAX_WALL_ITEMS];
    int32_t characters[GB_MAX_WALL_ITEMS];
    /* gb_legend_number and gb_legend_text_character, worked out once. S, G, spaces, quotes and
     * the backslash have other meanings too, so they are GB_NOT_A_CELL here. */
    int16_t number_cells[UINT8_MAX + 1], character_cells[GB_ASCII];
} gb_legend;

/* `walls` is the text of --walls, or NULL.
 * Errors: GB_INVALID, GB_UNSUPPORTED (the problem's cells do not fit in a byte). */
gb_status gb_legend_parse(const char *walls, gb_problem problem, gb_legend *legend,
                          gb_error *error);

/* Whether the user has listed the walls, so that all else is open. */
static inline bool gb_legend_is_listed(const gb_legend *legend)
{
    return legend->range_count > 0 || legend->character_count > 0 || legend->nan_is_wall;
}

static inline bool gb_value_is_wall(gb_problem problem, int cell)
{
    switch (gb_descriptor_of(problem)->cells) {
    case GB_CELLS_COSTS:
        return cell == 0;
    case GB_CELLS_WALLS:
    case GB_CELLS_BUILDINGS:
        break;
    }
    return cell != 0;
}

/* The cell for plain open ground, or for a wall. */
int gb_legend_ground(const gb_legend *legend, bool wall);

/* The cell for a number, or GB_NOT_A_CELL. */
int gb_legend_number(const gb_legend *legend, double number);

/* The cell for a character, or GB_NOT_A_CELL, in a format whose own characters for open cells and
 * for walls are `open` and `walls`. */
int gb_legend_character(const gb_legend *legend, int32_t character, const char *open,
                        const char *walls);

/* The same for the characters of a text grid, where S and G are open. */
int gb_legend_text_character(const gb_legend *legend, int32_t character);

/* The cell for a pixel, or GB_NOT_A_CELL. `value` is the number in the file, which --walls lists
 * and a problem with costs takes as the cost; `grey` is its shade, from 0 to GB_WHITE. */
int gb_legend_pixel(const gb_legend *legend, int value, int grey);

/* The shade that gb_legend_pixel reads back as this cell. */
uint8_t gb_value_grey(gb_problem problem, int cell);

/* The value of a cell, which must be on the grid. */
static inline int gb_cell_value(const gb_grid *grid, gb_problem problem, int64_t row, int64_t col)
{
    return gb_descriptor_of(problem)->info.has_values ? grid->values[row * grid->cols + col]
                                                      : gb_grid_is_wall(grid, row, col);
}

/* For messages: which numbers the problem has, and what to do about others. */
const char *gb_legend_advice(const gb_legend *legend);

#endif

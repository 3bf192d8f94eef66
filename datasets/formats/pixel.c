/* Turns pixels into cells. */
#include "datasets/formats/pixel.h"

static bool is_blocked(const gb_reader *reader, gb_pixel pixel)
{
    enum { PERCENT = 100 };
    const gb_occupancy *rule = reader->occupancy;
    const bool negate = rule->negate != reader->legend.inverted;
    const double occupancy = rule->raw
                                 ? (double)pixel.grey / PERCENT
                                 : (negate ? pixel.grey : GB_WHITE - pixel.grey) / (double)GB_WHITE;
    const bool is_occupied = occupancy > rule->occupied_above;
    const bool is_unknown =
        pixel.transparent || occupancy > 1 || (!is_occupied && occupancy >= rule->free_below);
    return is_unknown ? !reader->options.unknown_is_open : is_occupied;
}

bool gb_pixel_cell(gb_reader *reader, gb_pixel pixel, int64_t row, int64_t col, int *cell)
{
    const gb_legend *legend = &reader->legend;
    if (reader->occupancy != NULL && !gb_legend_is_listed(legend)) {
        *cell = gb_legend_ground(legend, is_blocked(reader, pixel));
    } else {
        *cell = pixel.transparent ? gb_legend_ground(legend, false)
                                  : gb_legend_pixel(legend, pixel.value, pixel.grey);
    }
    return *cell != GB_NOT_A_CELL || gb_refuse_value(reader, pixel.value, row, col);
}

bool gb_add_pixel(gb_reader *reader, gb_pixel pixel)
{
    const gb_cell at = reader->builder.next;
    int cell;
    return gb_pixel_cell(reader, pixel, at.row, at.col, &cell) &&
           gb_builder_add(&reader->builder, cell) &&
           (at.col + 1 < reader->builder.grid.cols ||
            gb_builder_end_row(&reader->builder, GB_WHOLE_FILE));
}

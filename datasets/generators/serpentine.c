/* One corridor that winds from the top left to the bottom right through about half of the cells.
 * A search has as many levels as cells, and a frontier of one. */
#include "datasets/generators/generator.h"

/* The corridor runs along every other line. It takes an odd number of them, so as to end on the
 * far side, and then goes straight across any that remain. */
static int64_t last_full_line(int64_t lines)
{
    return (lines - 1) / 4 * 4;
}

static int64_t route_length(int64_t lines, int64_t line_length)
{
    return (last_full_line(lines) / 2 + 1) * (line_length - 1) + lines - 1;
}

static bool is_open(int64_t line, int64_t position, int64_t lines, int64_t line_length)
{
    if (line > last_full_line(lines) || line % 4 == 1) {
        return position == line_length - 1;
    }
    return line % 2 == 0 || position == 0;
}

static void generate(const gb_generator_band *band)
{
    const int64_t rows = band->rows;
    const int64_t cols = band->cols;
    const bool along_rows = route_length(rows, cols) >= route_length(cols, rows);
    for (int64_t row = band->first_row; row < band->end_row; row++) {
        uint64_t *words = gb_band_words(band, row);
        for (int64_t col = 0; col < cols; col++) {
            const bool open =
                along_rows ? is_open(row, col, rows, cols) : is_open(col, row, cols, rows);
            words[col / 64] |= (uint64_t)!open << (col % 64);
        }
    }
}

const gb_generator gb_generator_serpentine = {
    .name = "serpentine",
    .description = "one corridor that winds from corner to corner",
    .problem = GB_GRID4,
    .generate = generate,
};

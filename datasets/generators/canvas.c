/* The strokes that generators share. */
#include "datasets/generators/canvas.h"

#include <string.h>

/* Compares 64 random fractions with the share at once, one binary digit at a time. A cell is
 * settled at the first digit that differs, so a word takes about 8 random numbers, not 64. With one
 * seed, raising the share only adds walls. */
uint64_t gb_canvas_noise(const gb_canvas *canvas, int64_t row, int64_t word, int64_t share)
{
    if (share >= GB_SHARE_ONE) {
        return UINT64_MAX;
    }
    gb_random random = gb_canvas_random(canvas, row, word);
    uint64_t below = 0;
    uint64_t unsettled = UINT64_MAX;
    uint64_t digits = (((uint64_t)share << 32) / GB_SHARE_ONE) << 32;
    for (; digits != 0 && unsettled != 0; digits <<= 1) {
        const uint64_t share_digit = 0 - (digits >> 63);
        const uint64_t differing = unsettled & (gb_random_next(&random) ^ share_digit);
        below |= differing & share_digit;
        unsettled ^= differing;
    }
    return below;
}

void gb_canvas_scatter(const gb_canvas *canvas, int64_t share)
{
    for (int64_t row = canvas->first_row; row < canvas->end_row; row++) {
        uint64_t *words = gb_canvas_row(canvas, row);
        for (int64_t word = 0; word < canvas->band->row_words; word++) {
            words[word] = gb_canvas_noise(canvas, row, word, share);
        }
    }
}

void gb_canvas_fill(const gb_canvas *canvas, int64_t first_row, int64_t end_row)
{
    const size_t words = (size_t)((end_row - first_row) * canvas->band->row_words);
    memset(gb_canvas_row(canvas, first_row), 0xff, words * sizeof(uint64_t));
}

void gb_canvas_open(const gb_canvas *canvas, int64_t top, int64_t left, int64_t rows, int64_t cols)
{
    const int64_t end_row = gb_min(top + rows, canvas->end_row);
    for (int64_t row = gb_max(top, canvas->first_row); row < end_row; row++) {
        for (int64_t col = left; col < left + cols; col++) {
            gb_canvas_set(canvas, row, col, false);
        }
    }
}

void gb_canvas_open_corners(const gb_canvas *canvas, int64_t side)
{
    const int64_t rows = gb_max(1, gb_min(side, canvas->rows / 4));
    const int64_t cols = gb_max(1, gb_min(side, canvas->cols / 4));
    gb_canvas_open(canvas, 0, 0, rows, cols);
    gb_canvas_open(canvas, canvas->rows - rows, canvas->cols - cols, rows, cols);
}

void gb_canvas_set_values(const gb_canvas *canvas, uint8_t open, uint8_t wall)
{
    const gb_grid band = *canvas->band;
    for (int64_t row = 0; band.values != NULL && row < band.rows; row++) {
        for (int64_t col = 0; col < band.cols; col++) {
            band.values[row * band.cols + col] = gb_grid_is_wall(&band, row, col) ? wall : open;
        }
    }
}

/* Counts a grid's features in bands of rows, 64 cells at a time. */
#include "kernels/tuned/auto/grid_features.h"

#include "kernels/support/tiles.h"

gb_grid_features gb_grid_features_of(const gb_grid *grid)
{
    /* Whole bands of rows are read, since a maze's odd and even rows differ greatly. */
    enum { MAX_WORDS_READ = 1 << 13, BAND_ROWS = 16 };
    const int64_t words_to_read = gb_min(MAX_WORDS_READ, gb_grid_cells(grid) / 256 + 256);
    const int64_t bands_apart = 1 + grid->rows * grid->row_words / words_to_read;
    int64_t cells = 0;
    int64_t links = 0;
    int64_t forks = 0;
    int64_t corners = 0;
    for (int64_t top = 0; top < grid->rows; top += bands_apart * BAND_ROWS) {
        for (int64_t row = top; row < gb_min(top + BAND_ROWS, grid->rows); row++) {
            for (int64_t col = 0; col < grid->cols; col += 64) {
                const uint64_t open = gb_open_bits(grid, row, col);
                const uint64_t north = open & gb_open_bits(grid, row - 1, col);
                const uint64_t south = open & gb_open_bits(grid, row + 1, col);
                const uint64_t west = open & gb_open_bits(grid, row, col - 1);
                const uint64_t east = open & gb_open_bits(grid, row, col + 1);
                cells += __builtin_popcountll(open);
                links += __builtin_popcountll(south) + __builtin_popcountll(east);
                forks += __builtin_popcountll((north & south & (west | east)) |
                                              (west & east & (north | south)));
                corners += __builtin_popcountll(open & ~(north & south) & ~(west & east));
            }
        }
    }
    const double each = 1.0 / (double)gb_max(cells, 1);
    return (gb_grid_features){(double)(links - cells) * each, (double)forks * each,
                              (double)corners * each};
}

/* Sets the bits that pad each row of a grid to whole 64-bit words. */
#ifndef GRIDBENCH_DATASETS_SPARE_BITS_H
#define GRIDBENCH_DATASETS_SPARE_BITS_H

#include <gridbench/grid.h>

/* Makes walls of the bits past the end of each row, as gb_grid requires. */
static inline void gb_set_spare_bits(const gb_grid *grid)
{
    for (int64_t row = 1; grid->cols % 64 != 0 && row <= grid->rows; row++) {
        grid->walls[row * grid->row_words - 1] |= UINT64_MAX << (grid->cols % 64);
    }
}

#endif

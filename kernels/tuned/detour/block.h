/* A block of 16x16 bits: one AVX2 register, or two halves of 128 bits elsewhere. Row y is element y
 * and column x is bit x. Logic is the compiler's own vector operators. */
#ifndef GRIDBENCH_TUNED_DETOUR_BLOCK_H
#define GRIDBENCH_TUNED_DETOUR_BLOCK_H

#include "kernels/support/simd/lanes.h"

enum { BLOCK_SIDE = 16 };

typedef uint16_t block __attribute__((vector_size(32)));
typedef uint64_t block_words __attribute__((vector_size(32)));

/* block_south(cells, n) and block_north(cells, n) move every cell by a constant 1 to 7 rows. They
 * are macros because the instructions take that constant as an immediate. */
#if defined(__AVX2__)

#define block_south(cells, rows)                                                                   \
    ((block)_mm256_alignr_epi8((__m256i)(cells), (__m256i)block_half_south(cells), 16 - 2 * (rows)))
#define block_north(cells, rows)                                                                   \
    ((block)_mm256_alignr_epi8((__m256i)block_half_north(cells), (__m256i)(cells), 2 * (rows)))

GB_INLINE block block_half_south(block cells)
{
    return (block)_mm256_permute2x128_si256((__m256i)cells, (__m256i)cells, 0x08);
}

GB_INLINE block block_half_north(block cells)
{
    return (block)_mm256_permute2x128_si256((__m256i)cells, (__m256i)cells, 0x81);
}

GB_INLINE bool block_any(block cells)
{
    return _mm256_testz_si256((__m256i)cells, (__m256i)cells) == 0;
}

#else

/* The word at `index`, or 0 beyond the block. */
GB_INLINE uint64_t block_word(block cells, int index)
{
    return index >= 0 && index < 4 ? ((block_words)cells)[index] : 0;
}

/* The four rows from `row`, which may lie beyond the block. */
GB_INLINE uint64_t block_four_rows(block cells, int row)
{
    const int index = (row + BLOCK_SIDE) / 4 - 4;
    const int shift = (row + BLOCK_SIDE) % 4 * 16;
    return block_word(cells, index) >> shift | block_word(cells, index + 1) << 1 << (63 - shift);
}

GB_INLINE block block_north(block cells, int rows)
{
    return (block)(block_words){block_four_rows(cells, rows), block_four_rows(cells, rows + 4),
                                block_four_rows(cells, rows + 8),
                                block_four_rows(cells, rows + 12)};
}

GB_INLINE block block_south(block cells, int rows)
{
    return block_north(cells, -rows);
}

GB_INLINE block block_half_south(block cells)
{
    return block_south(cells, BLOCK_SIDE / 2);
}

GB_INLINE block block_half_north(block cells)
{
    return block_north(cells, BLOCK_SIDE / 2);
}

GB_INLINE bool block_any(block cells)
{
    const block_words words = (block_words)cells;
    return (words[0] | words[1] | words[2] | words[3]) != 0;
}

#endif

GB_INLINE block block_east(block cells)
{
    return cells << 1;
}

GB_INLINE block block_west(block cells)
{
    return cells >> 1;
}

/* The cells, and those above and below them. */
GB_INLINE block block_taller(block cells)
{
    return cells | block_north(cells, 1) | block_south(cells, 1);
}

/* The cells, and those on either side of them. */
GB_INLINE block block_wider(block cells)
{
    return cells | block_east(cells) | block_west(cells);
}

GB_INLINE int block_count(block cells)
{
    const block_words words = (block_words)cells;
    return __builtin_popcountll(words[0]) + __builtin_popcountll(words[1]) +
           __builtin_popcountll(words[2]) + __builtin_popcountll(words[3]);
}

#endif

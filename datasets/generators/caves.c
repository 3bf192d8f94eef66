/* Caves, by the cellular automaton of roguelike games: start from random walls, and a few times
 * over let each cell follow the majority of its 3 x 3 block.
 *
 * A step reads cells one away, so a tile with a margin of STEPS cells needs no other tile. The
 * random walls continue past the edge of the grid, so cells at the edge follow the same rule. */
#include "datasets/generators/generator.h"

enum { FILL };
enum { STEPS = 4, PATCH_SIDE = 8 };
enum { TILE_ROWS = 64, TILE_WORDS = 30 };

/* Has STEPS rows of margin above and below, and a word on each side. */
typedef struct tile {
    uint64_t words[TILE_ROWS + 2 * STEPS][TILE_WORDS + 2];
} tile;

/* 64 counts from 0 to 3, bit-sliced: count i is bit i of `ones` plus twice bit i of `twos`. */
typedef struct counts {
    uint64_t ones, twos;
} counts;

static counts add(uint64_t a, uint64_t b, uint64_t c)
{
    return (counts){a ^ b ^ c, (a & b) | (c & (a ^ b))};
}

static counts count_across(const uint64_t *row, int64_t word, int64_t words)
{
    const uint64_t before = word > 0 ? row[word - 1] >> 63 : 0;
    const uint64_t after = word + 1 < words ? row[word + 1] << 63 : 0;
    return add(row[word] << 1 | before, row[word], row[word] >> 1 | after);
}

/* The cells with at least 5 walls among their 9. */
static uint64_t majority(const tile *from, int64_t row, int64_t word, int64_t words)
{
    const counts above = count_across(from->words[row - 1], word, words);
    const counts level = count_across(from->words[row], word, words);
    const counts below = count_across(from->words[row + 1], word, words);
    const counts low = add(above.ones, level.ones, below.ones);
    const counts high = add(above.twos, level.twos, below.twos);
    /* The sum is low.ones + 2 low.twos + 2 high.ones + 4 high.twos. */
    return (high.twos & (low.ones | low.twos | high.ones)) | (low.ones & low.twos & high.ones);
}

static void generate_tile(const gb_generator_band *band, int64_t top, int64_t first_word)
{
    const int64_t rows = gb_min(TILE_ROWS, band->end_row - top) + 2 * STEPS;
    const int64_t words = gb_min(TILE_WORDS, band->cells->row_words - first_word) + 2;
    tile tiles[2] = {0};
    for (int64_t row = 0; row < rows; row++) {
        for (int64_t word = 0; word < words; word++) {
            tiles[0].words[row][word] =
                gb_band_noise(band, top + row - STEPS, first_word + word - 1, band->settings[FILL]);
        }
    }
    for (int step = 1; step <= STEPS; step++) {
        for (int64_t row = step; row < rows - step; row++) {
            for (int64_t word = 0; word < words; word++) {
                tiles[step % 2].words[row][word] = majority(&tiles[1 - step % 2], row, word, words);
            }
        }
    }
    for (int64_t row = STEPS; row < rows - STEPS; row++) {
        uint64_t *out = gb_band_words(band, top + row - STEPS) + first_word;
        for (int64_t word = 1; word < words - 1; word++) {
            out[word - 1] = tiles[STEPS % 2].words[row][word];
        }
    }
}

static void generate(const gb_generator_band *band)
{
    for (int64_t top = band->first_row; top < band->end_row; top += TILE_ROWS) {
        for (int64_t word = 0; word < band->cells->row_words; word += TILE_WORDS) {
            generate_tile(band, top, word);
        }
    }
    gb_band_open_corners(band, PATCH_SIDE);
}

const gb_generator gb_generator_caves = {
    .name = "caves",
    .description = "winding caverns, smoothed from noise by a cellular automaton",
    .problem = GB_GRID4,
    .seeded = true,
    .setting_count = 1,
    .settings = {[FILL] = {.name = "fill",
                           .description = "the share of walls before smoothing",
                           .default_text = "0.45",
                           .kind = GB_SETTING_SHARE}},
    .generate = generate,
};

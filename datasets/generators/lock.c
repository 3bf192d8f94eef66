/* A lock with random dead ends. The codes of all zeros and all nines are never dead. */
#include "datasets/generators/generator.h"

enum { DEAD };

static void generate(const gb_generator_band *band)
{
    gb_band_set_random_walls(band, band->settings[DEAD]);
    gb_band_open_corners(band, 1);
}

const gb_generator gb_generator_lock = {
    .name = "lock",
    .description = "a lock of 10 to 10^8 codes, each a dead end by chance",
    .problem = GB_LOCK,
    .seeded = true,
    .setting_count = 1,
    .settings = {[DEAD] = {.name = "dead",
                           .description = "the share of codes that are dead ends",
                           .default_text = "0.1",
                           .kind = GB_SETTING_SHARE}},
    .generate = generate,
};

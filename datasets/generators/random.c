/* Independent random walls. Past about 40.7% of them, the threshold of site percolation, no large
 * region is left for 4 moves. */
#include "datasets/generators/generator.h"

enum { WALLS };
enum { PATCH_SIDE = 4 };

static void generate(const gb_generator_band *band)
{
    gb_band_set_random_walls(band, band->settings[WALLS]);
    gb_band_open_corners(band, PATCH_SIDE);
}

const gb_generator gb_generator_random = {
    .name = "random",
    .description = "each cell is a wall by chance; a patch at each of the two corners is open",
    .problem = GB_GRID4,
    .seeded = true,
    .setting_count = 1,
    .settings = {[WALLS] = {.name = "walls",
                            .description = "the share of cells that are walls",
                            .default_text = "0.2",
                            .kind = GB_SETTING_SHARE}},
    .generate = generate,
};

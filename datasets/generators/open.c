/* A grid with no walls: the widest frontiers, and the most ties between routes. */
#include "datasets/generators/generator.h"

static void generate(const gb_generator_band *band)
{
    (void)band; /* it starts open */
}

const gb_generator gb_generator_open = {
    .name = "open",
    .description = "no walls",
    .problem = GB_GRID4,
    .generate = generate,
};

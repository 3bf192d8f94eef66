/* Assigns colours and markers. Their counts are coprime, so stepping through both lists together
 * gives every pairing, and kernels that share a colour never share a marker. */
#include "bench/report/plots/kernel_style.h"

#include <string.h>
#include <xxhash.h>

#include <gridbench/registry.h>

#include "bench/support/strings.h"

/* Okabe and Ito's palette without its yellow, which is faint on white, eight of Paul Tol's colours,
 * and a brown. Both palettes were designed for colour-blind readers. Styles 13 apart share
 * a marker, so one of them gets a light colour, which tells them apart in greyscale too. */
static const char *const colours[] = {
    "#000000", "#e69f00", "#999933", "#56b4e9", "#8c6d31", "#009e73", "#cc79a7", "#332288",
    "#44aa99", "#882255", "#117733", "#0072b2", "#d55e00", "#cc6677", "#aa4499", "#ee3377"};
static const int markers[] = {7, 5, 8, 9, 2, 15, 11, 14, 4, 12, 10, 13, 6};

enum {
    STYLES = G_N_ELEMENTS(colours) * G_N_ELEMENTS(markers),
    BUILT_IN_STYLES = 30, /* kept for the registry, so that a new kernel restyles no other */
    OTHER_STYLES = STYLES - BUILT_IN_STYLES,
    SEED = 640 /* any will do; this one happens to keep the peers' colours apart */
};

static gb_kernel_style style_at(size_t index)
{
    return (gb_kernel_style){colours[index % G_N_ELEMENTS(colours)],
                             markers[index % G_N_ELEMENTS(markers)]};
}

gb_kernel_style gb_kernel_style_of(const char *kernel, GPtrArray *others)
{
    const gb_kernel *const *registry = gb_kernels();
    for (size_t i = 0; i < BUILT_IN_STYLES && registry[i] != NULL; i++) {
        if (strcmp(registry[i]->name, kernel) == 0) {
            return style_at(i);
        }
    }
    /* In order of appearance, each other kernel takes the first free style from its hash on. */
    const size_t last = gb_strings_index(others, kernel);
    bool taken[OTHER_STYLES] = {false};
    size_t index = 0;
    for (size_t i = 0; i <= last; i++) {
        const char *name = others->pdata[i];
        index = XXH3_64bits_withSeed(name, strlen(name), SEED) % OTHER_STYLES;
        for (size_t tries = 0; tries < OTHER_STYLES && taken[index]; tries++) {
            index = (index + 1) % OTHER_STYLES;
        }
        taken[index] = true;
    }
    return style_at(BUILT_IN_STYLES + index);
}

/* A grid spec names a generated grid: a generator, a value for each of its options, and a seed.
 * It is parsed from text such as "random:walls=0.2:seed=7". */
#ifndef GRIDBENCH_DATASETS_GRID_SPEC_H
#define GRIDBENCH_DATASETS_GRID_SPEC_H

#include "datasets/generators/generator_list.h"

enum { GB_GRID_SPEC_TEXT_SIZE = 160 }; /* holds the text of any spec */

/* Plain data: copy it freely, and assign to `seed` to reseed it. */
typedef struct gb_grid_spec {
    const gb_generator *generator;
    uint64_t seed;
    int64_t settings[GB_MAX_SETTINGS]; /* in the generator's order */
} gb_grid_spec;

/* The spec to use for a problem when the user names no grid. */
const char *gb_default_grid(gb_problem problem);

/* Errors: GB_INVALID (an unknown name or key, a value out of range), with the valid choices. */
gb_status gb_grid_spec_parse(const char *text, gb_grid_spec *grid_spec, gb_error *error);

/* The canonical text, with every default filled in, so equal specs have equal text. The seed
 * comes last, and only if `with_seed` and the generator is seeded. */
void gb_grid_spec_format(const gb_grid_spec *grid_spec, bool with_seed, char *text, size_t size);

/* The value of a share setting such as "walls", from 0 to 1; -1 if the spec has no such one. */
double gb_grid_spec_share(const gb_grid_spec *grid_spec, const char *name);

/* The problem that the spec's generator is made for. */
gb_problem gb_grid_spec_problem(const gb_grid_spec *grid_spec);

/* Whether the spec suits the problem. Errors: GB_INVALID, naming the generators that do. */
gb_status gb_grid_spec_check(const gb_grid_spec *grid_spec, gb_problem problem, gb_error *error);

#endif

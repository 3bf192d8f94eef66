/* The list of generators, and the problems that each one suits. */
#ifndef GRIDBENCH_DATASETS_GENERATORS_GENERATOR_LIST_H
#define GRIDBENCH_DATASETS_GENERATORS_GENERATOR_LIST_H

#include <stddef.h>

#include "datasets/generators/generator.h"

/* The generators in turn, from index 0; NULL after the last. */
const gb_generator *gb_generator_at(size_t index);

/* The generator that `text` names before any ':', in any letter case, or NULL. This tells a spec
 * from a path. */
const gb_generator *gb_generator_find(const char *text);

/* The set of problems that the generator's grids suit, going by their descriptors: those with the
 * same kind of cells as its own problem. A grid of walls also suits a problem with costs, for which
 * each open cell costs 1. */
uint32_t gb_generator_problems(const gb_generator *generator);

#endif

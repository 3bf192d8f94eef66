/* Every combination of the values that a sweep's flags list for its axes. */
#ifndef GRIDBENCH_BENCH_PLAN_COMBINATIONS_H
#define GRIDBENCH_BENCH_PLAN_COMBINATIONS_H

#include "bench/record/key.h"
#include "bench/support/flags.h"

/* The numbers that a flag lists, in rising order, as a new array of int64_t. */
GArray *gb_sorted_integers(const gb_arguments *flags, const char *name);

/* A new array of gb_key: `key` with every combination of the listed axes of that owner.
 * `conditions` is a set of gb_axis_condition, made with GB_BIT. An axis that is outside it has only
 * one value: the first one if it is a word, since a word such as an instruction set may still be a
 * limit, and otherwise its fallback. */
GArray *gb_combine_axes(const gb_arguments *flags, const gb_key *key, gb_axis_owner owner,
                        uint32_t conditions);

#endif

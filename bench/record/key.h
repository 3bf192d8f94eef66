/* What is done with a row's key. Each function walks the table of axes, or the set that it is
 * given. An axis that is zero, NULL or "" has its fallback. */
#ifndef GRIDBENCH_BENCH_RECORD_KEY_H
#define GRIDBENCH_BENCH_RECORD_KEY_H

#include <gridbench/kernel.h>

#include "bench/record/axes.h"

/* A total order over these axes, as for qsort. */
int gb_key_compare(const gb_key *a, const gb_key *b, gb_axis_set axes);

/* The axes in which the keys differ. */
gb_axis_set gb_key_differences(const gb_key *a, const gb_key *b);

/* `key`, but with the values of `other` in these axes. */
gb_key gb_key_with(const gb_key *key, const gb_key *other, gb_axis_set axes);

/* The same key, with each fallback written out. */
gb_key gb_key_with_fallbacks(const gb_key *key);

/* The value of one axis as text, for g_free. */
char *gb_key_value(const gb_key *key, gb_axis_id axis);

/* Text that is equal for keys that are equal in these axes, once written and read back; for g_free.
 * It is for hash tables, and not for people. */
char *gb_key_text(const gb_key *key, gb_axis_set axes);

/* Appends the label of each of these axes that has a label or a flag, and is not at its fallback,
 * after ", " unless the text is empty: "2 threads, avx2". */
void gb_append_axis_labels(GString *text, const gb_key *key, gb_axis_set axes);

/* "bitwave (2 threads, avx2)": the kernel, and the labels of those of these axes that belong to
 * it; for g_free. */
char *gb_kernel_label(const gb_key *key, gb_axis_set axes);

/* Appends the whole key as a name for Google Benchmark's tools. An axis with no `benchmark` adds
 * "/name:value", and nothing at its fallback, so that a new axis renames no old row. */
void gb_append_benchmark_name(GString *name, const gb_key *key);

void gb_key_write(const gb_key *key, json_t *object);

/* Fills a zeroed key, with fallbacks in place and its strings in `strings`. Errors: GB_INVALID. */
gb_status gb_key_read(const json_t *object, GStringChunk *strings, gb_key *key, gb_error *error);

/* What the row's kernel is told about `grid`. `kernel` receives its name and its options, which the
 * setup points to. Errors: GB_INVALID (a name that this program does not know). */
gb_status gb_setup_of_key(const gb_key *key, const gb_grid *grid, gb_spec *kernel, gb_setup *setup,
                          gb_error *error);

static inline int64_t gb_key_cells(const gb_key *key)
{
    return key->rows * key->cols;
}

/* The threads of all its ranks together. */
static inline int64_t gb_key_total_threads(const gb_key *key)
{
    return (int64_t)key->threads * key->ranks;
}

/* -1, 0 or 1, as `a` is below, equal to or above `b`. */
static inline int gb_order(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

/* The same for sorting an array of int64_t. */
static inline int gb_compare_integers(const void *a, const void *b)
{
    return gb_order(*(const int64_t *)a, *(const int64_t *)b);
}

#endif

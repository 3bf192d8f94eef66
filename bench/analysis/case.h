/* One case: its rows, their places in its ranking, and their speed-ups. */
#ifndef GRIDBENCH_BENCH_ANALYSIS_CASE_H
#define GRIDBENCH_BENCH_ANALYSIS_CASE_H

#include "bench/analysis/row.h"
#include "kernels/core/problem_descriptor.h"

/* The axes that say what work a case is. The others only choose its input, so a mean speed-up may
 * be taken across them. */
#define GB_WORK_AXES                                                                               \
    (GB_CASE_AXES & ~(GB_AXIS(GRID) | GB_SIZE_AXES | GB_AXIS(ENDPOINTS) | GB_AXIS(SOURCES)))

typedef struct gb_case {
    const gb_key *key;                    /* of one of its rows, so only GB_CASE_AXES count */
    const gb_problem_descriptor *problem; /* NULL for one that this program does not know */
    gb_grid_facts grid;                   /* with the thumbnail, if any sample has one */
    int64_t cells;
    /* Whether the summary has cases that only the details of their endpoints tell apart. */
    bool endpoint_details_matter;
    gb_row *rows; /* exact ones, fastest first; then inexact ones; then failed ones */
    size_t row_count;
    size_t other_count; /* after those come floors, yardsticks, and the old side of `--against` */
    /* Each of these is an `ok` row, or NULL. */
    const gb_row *winner; /* NULL in a disconnected case too */
    const gb_row *baseline;
    const gb_row *floor; /* the one on the fewest threads */
    const gb_row *yardstick;
} gb_case;

/* The samples are of one case, are sorted by key and round, and must outlive the case.
 * `baseline` names a kernel, or is NULL for the problem's textbook kernel. */
void gb_case_init(gb_case *made, const gb_sample *const *samples, size_t count,
                  const char *baseline);

void gb_case_free(gb_case *made);

/* The row that agrees with `key` in GB_KERNEL_AXES, whatever its role and side; or NULL. */
const gb_row *gb_case_find_row(const gb_case *within, const gb_key *key);

/* The `ok` row of that kernel on the fewest threads, or NULL. A name without options also stands
 * for the kernel with options, if the case has it only so. */
const gb_row *gb_case_find_kernel(const gb_case *within, const char *kernel);

/* Whether `spec` is `name`, or `name` with options, as "mine:alpha=4" is for "mine". */
bool gb_spec_has_name(const char *spec, const char *name);

bool gb_case_is_file(const gb_case *within);

/* Orders keys by their case, and then by the rest. */
int gb_compare_by_case(const gb_key *a, const gb_key *b);

/* How many samples, from the first on, agree in these axes. */
size_t gb_count_alike(const gb_sample *const *samples, size_t count, gb_axis_set axes);

#endif

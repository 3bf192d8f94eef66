/* The work of one case, made once and given to every kernel: its grids, and its questions with
 * their right answers. builder.h makes it, and a job carries it to a worker. */
#ifndef GRIDBENCH_BENCH_WORKLOAD_WORKLOAD_H
#define GRIDBENCH_BENCH_WORKLOAD_WORKLOAD_H

#include "bench/record/sample.h"
#include "bench/support/platform.h"
#include "bench/workload/question.h"

/* One grid of a case. A small generated case has several, of one shape and different seeds. */
typedef struct gb_workload_grid {
    const char *spec;  /* the generator with the seed that was taken, or NULL for a file */
    const char *file;  /* the file's path, or NULL for a generator */
    const char *walls; /* the --walls that the file is read with, or NULL */
    bool unknown_is_open;
    int64_t shared_offset; /* where its cells start in the file at `shared_path` */
} gb_workload_grid;

typedef struct gb_workload {
    gb_key key;    /* the axes of its case */
    GArray *grids; /* of gb_workload_grid */
    /* The grids' cells, to be mapped read-only; NULL where the ranks of a distributed kernel make
     * their own parts, in which case the questions have no answers either. */
    const char *shared_path;
    /* Timed calls rotate through the first `timed_count`. Any other is a control question, which is
     * only checked: it shows up a kernel that ignores its endpoints. */
    GArray *questions;
    int64_t timed_count;
    GStringChunk *strings; /* owns those above */

    /* The rest stays in the sweep. */
    gb_shared_file shared;
    gb_grid_facts facts;
    gb_measurements published; /* only the `published` counts are set */
} gb_workload;

/* Starts with no grids and no questions. */
gb_workload *gb_workload_new(const gb_key *key);

/* Accepts NULL. */
void gb_workload_free(gb_workload *workload);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gb_workload, gb_workload_free)

/* A copy that lives as long as the workload; NULL for NULL. */
const char *gb_workload_keep(gb_workload *workload, const char *text);

/* An array of gb_question that owns their sources, and frees them with g_free. */
GArray *gb_questions_new(void);

/* Appends a question about the first grid, with room for its sources, which it returns. */
gb_cell *gb_questions_add(GArray *questions, int64_t source_count, gb_cell target);

static inline gb_question *gb_question_at(const GArray *questions, int64_t index)
{
    return &g_array_index(questions, gb_question, index);
}

#endif

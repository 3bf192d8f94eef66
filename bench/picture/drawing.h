/* What a drawing shows: a grid, a question about it, and perhaps the answer. */
#ifndef GRIDBENCH_BENCH_PICTURE_DRAWING_H
#define GRIDBENCH_BENCH_PICTURE_DRAWING_H

#include <gridbench/kernel.h>

#include "kernels/core/problem_descriptor.h"

typedef struct gb_drawing {
    const gb_setup *setup;
    const gb_request *request;
    const gb_result *result; /* may be NULL, and may be wrong */
    const uint8_t *explored; /* a byte a cell, or NULL */
} gb_drawing;

static inline bool gb_drawing_has_target(const gb_drawing *drawing)
{
    return drawing->setup->query != GB_FIELD && gb_problem_has_endpoints(drawing->setup->problem);
}

/* The cells of a result's path; none if the length that it claims is impossible. */
static inline int64_t gb_drawing_path_length(const gb_drawing *drawing)
{
    const gb_result *result = drawing->result;
    const bool usable = result != NULL && result->path != NULL && result->path_length > 0 &&
                        result->path_length <= result->path_capacity;
    return usable ? result->path_length : 0;
}

/* Visits the route as far as it stays on the grid, with the cells that a ball rolls over. */
static inline void gb_drawing_walk_route(const gb_drawing *drawing, void (*visit)(void *, gb_cell),
                                         void *context)
{
    const bool rolls = gb_problem_rolls(drawing->setup->problem);
    for (int64_t i = 0; i < gb_drawing_path_length(drawing); i++) {
        const gb_cell to = drawing->result->path[i];
        if (!gb_grid_contains(drawing->setup->grid, to.row, to.col)) {
            return;
        }
        gb_cell at = rolls && i > 0 ? drawing->result->path[i - 1] : to;
        while (at.row != to.row || at.col != to.col) {
            visit(context, at);
            at.row += (to.row > at.row) - (to.row < at.row);
            at.col += (to.col > at.col) - (to.col < at.col);
        }
        visit(context, to);
    }
}

#endif

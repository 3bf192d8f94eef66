/* What a drawing shows: a grid, a question about it, and perhaps the answer. */
#ifndef GRIDBENCH_BENCH_PICTURE_DRAWING_H
#define GRIDBENCH_BENCH_PICTURE_DRAWING_H

#include <gridbench/kernel.h>

#include "kernels/core/problem_descriptor.h"

typedef struct gb_drawing {
    const gb_setup *setup;
    const gb_request *request; /* its endpoints are on the grid */
    const gb_result *result;   /* may be NULL, and may be wrong */
    const uint8_t *explored;   /* a byte a cell, or NULL */
} gb_drawing;

static inline bool gb_setup_has_target(const gb_setup *setup)
{
    return setup->query != GB_FIELD && gb_problem_has_endpoints(setup->problem);
}

/* The cells of a result's path; none if the length that it claims is impossible. */
static inline int64_t gb_drawing_path_length(const gb_drawing *drawing)
{
    const gb_result *result = drawing->result;
    const bool usable = result != NULL && result->path != NULL && result->path_length > 0 &&
                        result->path_length <= result->path_capacity;
    return usable ? result->path_length : 0;
}

typedef enum gb_layer { GB_LAYER_ROUTE, GB_LAYER_GOAL, GB_LAYER_SOURCE } gb_layer;

/* Visits what is drawn over the grid, from the bottom layer up: the route as far as it stays on the
 * grid, with the cells that a ball rolls over; the target or the site; and the sources. */
static inline void gb_drawing_visit(const gb_drawing *drawing,
                                    void (*visit)(void *, gb_cell, gb_layer), void *context)
{
    const gb_setup *setup = drawing->setup;
    const gb_result *result = drawing->result;
    for (int64_t i = 0; i < gb_drawing_path_length(drawing); i++) {
        const gb_cell to = result->path[i];
        if (!gb_grid_contains(setup->grid, to.row, to.col)) {
            break;
        }
        gb_cell at = gb_problem_rolls(setup->problem) && i > 0 ? result->path[i - 1] : to;
        while (at.row != to.row || at.col != to.col) {
            visit(context, at, GB_LAYER_ROUTE);
            at.row += (to.row > at.row) - (to.row < at.row);
            at.col += (to.col > at.col) - (to.col < at.col);
        }
        visit(context, to, GB_LAYER_ROUTE);
    }
    if (gb_setup_has_target(setup)) {
        visit(context, drawing->request->target, GB_LAYER_GOAL);
    } else if (!gb_problem_has_endpoints(setup->problem) && result != NULL &&
               gb_grid_contains(setup->grid, result->site.row, result->site.col)) {
        visit(context, result->site, GB_LAYER_GOAL);
    }
    for (int64_t i = 0; i < drawing->request->source_count; i++) {
        visit(context, drawing->request->sources[i], GB_LAYER_SOURCE);
    }
}

#endif

/* The size and the start of a query's output. */
#ifndef GRIDBENCH_CORE_OUTPUT_H
#define GRIDBENCH_CORE_OUTPUT_H

#include <gridbench/kernel.h>

#include "kernels/core/problem_descriptor.h"

/* The bytes that each cell of the grid takes in the output: none unless it is a field. */
static inline size_t gb_field_item_bytes(const gb_setup *setup)
{
    if (setup->query != GB_FIELD) {
        return 0;
    }
    return gb_descriptor_of(setup->problem)->field_entry_bytes;
}

/* A result's field, whichever of its two widths it has; NULL if it has none. */
static inline void *gb_field_start(const gb_result *result)
{
    return result->field != NULL ? (void *)result->field : (void *)result->wide_field;
}

#endif

/* The error that stops the reading of a file. Only the first is kept, since later ones follow from
 * it. A function that records one returns false, so reading is a chain of steps joined by &&. */
#ifndef GRIDBENCH_DATASETS_READ_ERROR_H
#define GRIDBENCH_DATASETS_READ_ERROR_H

#include <gridbench/status.h>

#include "datasets/formats/location.h"

typedef struct gb_read_error {
    const char *file_name; /* of the file that is being read, which starts each message */
    gb_error first;
} gb_read_error;

/* Records "FILE: line L, column C: MESSAGE", unless there is an error already. */
__attribute__((format(printf, 4, 5))) void gb_read_error_set(gb_read_error *error, gb_status status,
                                                             gb_location location,
                                                             const char *format, ...);

/* The same, as an expression that is false. A macro, because static analysers do not follow a value
 * through a variadic function. */
#define GB_READ_FAIL(error, ...) (gb_read_error_set((error), __VA_ARGS__), false)

#endif

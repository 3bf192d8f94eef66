/* A line and column of a text file, for messages. */
#ifndef GRIDBENCH_DATASETS_LOCATION_H
#define GRIDBENCH_DATASETS_LOCATION_H

#include <stdint.h>

/* Counted from 1. A line of 0 means the file as a whole. */
typedef struct gb_location {
    int64_t line, column;
} gb_location;

#define GB_WHOLE_FILE ((gb_location){0, 0})

#endif

/* Pixels, and the cells that they stand for in a plain image or in a ROS map. */
#ifndef GRIDBENCH_DATASETS_FORMATS_PIXEL_H
#define GRIDBENCH_DATASETS_FORMATS_PIXEL_H

#include "datasets/formats/reader.h"

typedef struct gb_pixel {
    int value; /* the number in the file, or the grey if that has more than 8 bits or a colour */
    int grey;  /* from 0 to GB_WHITE */
    bool transparent;
} gb_pixel;

/* Sets *cell, or refuses the pixel. */
bool gb_pixel_cell(gb_reader *reader, gb_pixel pixel, int64_t row, int64_t col, int *cell);

/* Adds the next pixel in row-major order, ending each row of the declared shape. */
bool gb_add_pixel(gb_reader *reader, gb_pixel pixel);

#endif

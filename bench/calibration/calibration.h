/* Two pieces of fixed work that are timed like kernels, to give the real ones a scale. */
#ifndef GRIDBENCH_BENCH_CALIBRATION_CALIBRATION_H
#define GRIDBENCH_BENCH_CALIBRATION_CALIBRATION_H

#include <gridbench/kernel.h>

/* Only fills a field with GB_NO_ROUTE, which no search can beat. The two ways have one name; a
 * worker times both and keeps the faster. */
extern const gb_kernel gb_floor_by_memset;
extern const gb_kernel gb_floor_by_streaming;

/* A field, always on the same grid. Its time tells how fast the machine is just now. */
extern const gb_kernel gb_yardstick;

#define GB_YARDSTICK_PROBLEM GB_GRID4
#define GB_YARDSTICK_GRID "random:walls=0.2:seed=1"
enum { GB_YARDSTICK_SIDE = 384 };

#endif

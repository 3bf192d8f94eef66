/* What the program knows of `mpi-bfs`, whose code is in a worker that links MPI (bench/mpi/). */
#ifndef GRIDBENCH_BENCH_PLUGIN_MPI_DESCRIPTOR_H
#define GRIDBENCH_BENCH_PLUGIN_MPI_DESCRIPTOR_H

#include <gridbench/kernel.h>

#define GB_MPI_PROBLEMS (GB_BIT(GB_GRID4) | GB_BIT(GB_GRID8))

/* In rows. Each is 0 if it was not given. */
typedef struct gb_mpi_options {
    int64_t strip, halo;
} gb_mpi_options;

/* Errors: GB_INVALID (a value out of range). */
gb_status gb_mpi_options_read(const gb_option *given, int32_t count, gb_mpi_options *options,
                              gb_error *error);

/* Adds to its descriptor what a sweep needs for planning: its problems, the keys of its options, a
 * `prepare` that only checks their values, and the memory of all its ranks together. */
void gb_mpi_describe(gb_kernel *kernel);

#endif

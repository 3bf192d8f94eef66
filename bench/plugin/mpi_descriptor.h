/* What the program knows of `mpi-bfs`, whose code is in a worker that links MPI (bench/mpi/). */
#ifndef GRIDBENCH_BENCH_PLUGIN_MPI_DESCRIPTOR_H
#define GRIDBENCH_BENCH_PLUGIN_MPI_DESCRIPTOR_H

#include <gridbench/kernel.h>

/* In rows. Each is 0 if it was not given. */
typedef struct gb_mpi_options {
    int64_t strip, halo;
} gb_mpi_options;

/* Errors: GB_INVALID (a value out of range). */
gb_status gb_mpi_options_read(const gb_option *given, int32_t count, gb_mpi_options *options,
                              gb_error *error);

/* What a sweep needs for planning. It has no `search`, its `prepare` only checks the values of the
 * options, and its estimate is for all the ranks together. */
extern const gb_kernel gb_mpi_kernel;

#endif

/* One round of `mpi-bfs` on one case. The first rank measures as any worker does, and broadcasts
 * each step that it is about to take; the others take it too. */
#ifndef GRIDBENCH_BENCH_MPI_SUBJECT_H
#define GRIDBENCH_BENCH_MPI_SUBJECT_H

#include "bench/mpi/ring.h"
#include "bench/worker/job.h"
#include "bench/worker/job_result.h"
#include "bench/worker/watchdog.h"

/* Collective. Only the first rank needs a watchdog, and only its result is filled.
 * Errors: those that gb_outcome_of turns into a row's outcome. */
gb_status gb_measure_ranks(const gb_ring *ring, const gb_job *job, gb_watchdog *watchdog,
                           gb_job_result *result, gb_error *error);

#endif

/* A clock that never goes back, fine enough to time one search. */
#ifndef GRIDBENCH_BENCH_SUPPORT_CLOCK_H
#define GRIDBENCH_BENCH_SUPPORT_CLOCK_H

#define GB_NS_PER_SECOND 1e9

double gb_seconds_now(void);

#endif

/* A clock that never goes back, fine enough to time one search. */
#ifndef GRIDBENCH_BENCH_SUPPORT_CLOCK_H
#define GRIDBENCH_BENCH_SUPPORT_CLOCK_H

#include <time.h>

#define GB_NS_PER_SECOND 1e9

static inline double gb_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / GB_NS_PER_SECOND;
}

#endif

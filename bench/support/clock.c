/* The clock. It is alone in its file so that a test can link another in its place. */
#include "bench/support/clock.h"

#include <time.h>

double gb_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / GB_NS_PER_SECOND;
}

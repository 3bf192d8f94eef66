/* The plugin of gate-experiment.sh: the example kernel, which then waits for the share SLOWDOWN of
 * each search's time. It reads the clock just as often when that share is 0. */
#include <gridbench/kernel.h>
#include <time.h>

#ifndef SLOWDOWN
#define SLOWDOWN 0
#endif

/* The example's own descriptor is not exported, so the slowed one can replace it. */
#pragma push_macro("GB_PLUGIN")
#undef GB_PLUGIN
#define GB_PLUGIN(kernel) static const gb_kernel *const example = (kernel)
#include "../examples/my_kernel.c" /* NOLINT(bugprone-suspicious-include) */
#pragma pop_macro("GB_PLUGIN")

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static gb_status search_and_wait(void *state, const gb_request *request, gb_result *result,
                                 gb_error *error)
{
    const double start = seconds_now();
    const gb_status status = example->search(state, request, result, error);
    const double end = start + (1 + SLOWDOWN) * (seconds_now() - start);
    while (seconds_now() < end) {
    }
    return status;
}

static const gb_kernel subject = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "subject",
    .description = "The example kernel, slowed on purpose",
    .problems = GB_BIT(GB_GRID4),
    .queries = GB_BIT(GB_PAIR),
    .exact = true,
    .prepare = prepare,
    .search = search_and_wait,
    .max_cells = INT32_MAX,
};

GB_PLUGIN(&subject);

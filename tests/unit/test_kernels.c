/* Every built-in kernel against the verifier, through the engine of `gridbench check`: on each
 * instruction set that the CPU has, and on 1, 2, 3 and 8 threads.
 *
 *     test_kernels [--threaded] [--cases N] [KERNEL...]
 *
 * It calls neither a test library nor GLib, so that it can be linked for another CPU. */
#include <inttypes.h>

#include <gridbench/registry.h>

#include "bench/check/check.h"
#include "bench/check/explain.h"
#include "bench/check/shrink.h"

typedef struct kernel_test {
    gb_check check;
    gb_check_result latest, failure;
} kernel_test;

static bool fails(void *context, const gb_check_case *check_case)
{
    kernel_test *test = context;
    gb_check_run_case(&test->check, check_case, NULL, &test->latest);
    if (test->latest.outcome != GB_OUTCOME_OK) {
        test->failure = test->latest;
    }
    return test->latest.outcome != GB_OUTCOME_OK;
}

static void explain(kernel_test *test, gb_check_case *check_case, int64_t number)
{
    const gb_setup setup = gb_check_case_setup(check_case);
    printf("FAILED: gridbench check --kernel %s", test->check.kernel->name);
    gb_explain_flags(stdout, &setup);
    printf(" --only %" PRId64 "\n", number);
    gb_shrink(check_case, fails, test);
    gb_explain_case(stdout, check_case, test->failure.search);
    printf("%sreason:   %s\n\n", test->failure.answers, test->failure.error.message);
}

/* With `count` 0, enough cases to take every combination at least once. */
static bool check_kernel(const gb_kernel *kernel, int64_t count)
{
    enum { LEAST_CASES = 500 };
    gb_cases cases = gb_cases_all(1);
    if (!gb_cases_narrow(&cases, kernel)) {
        printf("FAILED: %s supports nothing\n", kernel->name);
        return false;
    }
    if (count == 0) {
        count = __builtin_popcount(cases.problems) * __builtin_popcount(cases.queries) *
                __builtin_popcount(cases.isas) * cases.thread_count;
        count = count > LEAST_CASES ? count : LEAST_CASES;
    }
    printf("%s: %" PRId64 " cases\n", kernel->name, count);
    fflush(stdout); /* so that a crash shows whose it is */
    kernel_test test = {.check = {.kernel = kernel, .cases = cases}};
    bool passed = true;
    for (int64_t number = 1; number <= count && passed; number++) {
        gb_check_case check_case;
        gb_cases_make(&cases, number, &check_case);
        passed = !fails(&test, &check_case);
        if (!passed) {
            explain(&test, &check_case, number);
        }
        gb_grid_free(&check_case.grid);
    }
    return passed;
}

int main(int argc, char **argv)
{
    bool threaded_only = false;
    int64_t count = 0;
    int name_count = 0; /* the kernels' names are moved to the start of argv */
    int failed = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--threaded") == 0) {
            threaded_only = true;
        } else if (strcmp(argv[i], "--cases") == 0 && i + 1 < argc) {
            count = strtoll(argv[++i], NULL, 10);
        } else if (gb_kernel_find(argv[i]) != NULL) {
            argv[name_count++] = argv[i];
        } else {
            printf("FAILED: '%s' is not a kernel, --threaded or --cases N\n", argv[i]);
            failed++;
        }
    }
    int checked = 0;
    for (const gb_kernel *const *kernel = gb_kernels(); *kernel != NULL && count >= 0; kernel++) {
        bool named = name_count == 0;
        for (int i = 0; i < name_count; i++) {
            named |= gb_kernel_find(argv[i]) == *kernel;
        }
        if (named && (!threaded_only || (*kernel)->threaded)) {
            checked++;
            failed += check_kernel(*kernel, count) ? 0 : 1;
        }
    }
    printf("%d kernels checked, %d failures\n", checked, failed);
    return checked > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

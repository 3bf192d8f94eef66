/* From a preset to cases and rows, with their limits, memory and identity. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "bench/plan/identity.h"
#include "tests/support/plans.h"

static void assert_cases(const char *yaml, const char *expected)
{
    test_plan made;
    make_plan(&made, yaml);
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < made.plan.cases->len; i++) {
        g_autofree char *label = gb_planned_case_label(case_at(&made, i));
        gb_append_item(labels, " | ", label);
    }
    assert_string_equal(labels->str, expected);
    free_plan(&made);
}

static void assert_rows(const gb_planned_case *planned, const char *expected)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    for (guint i = 0; i < planned->rows->len; i++) {
        g_autofree char *label = gb_planned_row_label(gb_planned_row_at(planned, i));
        gb_append_item(labels, " | ", label);
    }
    assert_string_equal(labels->str, expected);
}

static void cases_are_every_combination_with_the_smallest_first(void **state)
{
    (void)state;
    assert_cases("{grid: open, size: '9x9,2x3'}",
                 "grid4 pair, open, 2x3, corners | grid4 pair, open, 9x9, corners | "
                 "grid4 field, open, 2x3, corners | grid4 field, open, 9x9, corners");
    assert_cases("{grid: open, cells: 100, sources: '3,1', endpoints: random}",
                 "grid4 field, open, 10x10, random | grid4 field, open, 10x10, random, 3 sources");
    assert_cases("{grid: 'lock:dead=0.1', cells: 1e2..1e3, query: pair}",
                 "lock pair, lock:dead=0.1, 1x100, random | "
                 "lock pair, lock:dead=0.1, 1x1000, random");
}

static void a_kernel_runs_once_for_each_value_that_it_can_tell_apart(void **state)
{
    (void)state;
    test_plan made;
    make_plan(&made, "{grid: open, size: 9x9, query: field, threads: 1..2, isa: [scalar, best],"
                     " kernel: [queue-bfs, omp-bfs, bitwave]}");
    assert_rows(case_at(&made, 0),
                "queue-bfs | omp-bfs | omp-bfs (2 threads) | bitwave | bitwave (2 threads) | "
                "bitwave (scalar) | bitwave (2 threads, scalar) | output-floor | "
                "output-floor (2 threads) | yardstick");
    free_plan(&made);
}

static void weak_scaling_gives_each_thread_count_its_own_size(void **state)
{
    (void)state;
    test_plan made;
    make_plan(&made, "{grid: open, cells: 100, weak: true, query: pair, threads: '1,4',"
                     " kernel: [queue-bfs, omp-bfs]}");
    assert_rows(case_at(&made, 0), "queue-bfs | omp-bfs | yardstick");
    assert_rows(case_at(&made, 1), "omp-bfs (4 threads) | yardstick");
    assert_int_equal(case_at(&made, 1)->key.rows, 20);
    assert_int_equal(row_named(case_at(&made, 1), "omp-bfs (4 threads)")->weak_cells, 100);
    free_plan(&made);
}

static void assert_limits(const gb_planned_row *row, double timeout, double min_time)
{
    assert_true(gb_arguments_number(row->flags, "timeout") == timeout);
    assert_true(gb_arguments_number(row->flags, "min-time") == min_time);
}

static void a_shared_case_keeps_the_limits_of_each_part(void **state)
{
    (void)state;
    test_plan made;
    make_plan(
        &made,
        "{grid: open, size: 9x9, query: pair, sweeps: ["
        "{kernel: [queue-bfs, astar], min-time: 0.5, rounds: 3},"
        "{kernel: [astar, dfs], timeout: 0.25, min-time: 0.125, rounds: 2, max-rounds: 30}]}");
    assert_int_equal(made.plan.cases->len, 1);
    const gb_planned_case *shared = case_at(&made, 0);
    assert_limits(row_named(shared, "queue-bfs"), 60, 0.5);
    assert_limits(row_named(shared, "dfs"), 0.25, 0.125);
    assert_limits(row_named(shared, "astar"), 0.25, 0.5);
    assert_limits(row_named(shared, "yardstick"), 600, 0.05);
    assert_int_equal(shared->rounds, 3);
    assert_int_equal(shared->max_rounds, 30);
    free_plan(&made);
}

static void a_long_list_of_queries_counts_as_memory(void **state)
{
    (void)state;
    test_plan made;
    make_plan(&made, "{grid: open, size: 99x99, kernel: queue-bfs, endpoints: random,"
                     " max-memory: 200M, sources: 1e5, sweeps: [{fields: 1e5}, {fields: 2}]}");
    const gb_planned_row *many = row_named(case_at(&made, 0), "queue-bfs");
    assert_non_null(strstr(many->refusal, "fewer queries or sources"));
    assert_true(many->bytes > UINT64_C(10000000000) * sizeof(gb_cell));
    const gb_planned_row *few = row_named(case_at(&made, 1), "queue-bfs");
    assert_null(few->refusal);
    assert_in_range(few->bytes, 200000 * sizeof(gb_cell), 200 << 20);
    assert_in_range(few->max_bytes, 1, (200 << 20) - 200000 * sizeof(gb_cell));
    free_plan(&made);
}

static void the_samples_of_earlier_cases_count_too(void **state)
{
    (void)state;
    test_plan made;
    make_plan(&made, "{grid: open, size: '5x5,6x6,7x7', query: pair, kernel: queue-bfs, rounds: 6,"
                     " endpoints: random, pairs: 2e4, max-memory: 64M}");
    assert_null(row_named(case_at(&made, 1), "queue-bfs")->refusal);
    assert_non_null(row_named(case_at(&made, 2), "queue-bfs")->refusal);
    free_plan(&made);
}

static void a_named_kernel_that_lacks_a_case_has_a_row_that_says_so(void **state)
{
    (void)state;
    test_plan made;
    make_plan(&made, "{grid: open, size: 9x9, query: field, kernel: [jps, queue-bfs]}");
    assert_non_null(strstr(row_named(case_at(&made, 0), "jps")->refusal, "grid4"));
    assert_null(row_named(case_at(&made, 0), "queue-bfs")->refusal);
    free_plan(&made);
}

static void the_cases_of_one_plot_go_to_one_shard(void **state)
{
    (void)state;
    test_plan made;
    make_plan(&made, "{grid: ['random:walls=0.1', maze, 'random:walls=0.3'], size: '9x9,11x11',"
                     " query: pair, shard: 1/2}");
    const int32_t expected[] = {1, 1, 2, 2, 1, 1};
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
        assert_int_equal(case_at(&made, i)->shard, expected[i]);
    }
    free_plan(&made);
}

static void a_mistake_is_refused_with_its_place(void **state)
{
    (void)state;
    static const char *const mistakes[][2] = {
        {"grid: open\nthreads: 4..2", "test.yaml:2:10: --threads: the range from 4 to 2"},
        {"sweeps:\n- bind: close", "test.yaml:2:3: this key is for the whole sweep"},
        {"sweeps:\n- rounds: 4\n  max-rounds: 3", "test.yaml:2: --max-rounds: '3' is not"},
        {"{size: 9x9, weak: yes}", "--size and --weak both set the size"},
        {"{ranks: 2, kernel: dfs}", "--ranks applies only to mpi-bfs"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        test_plan made;
        assert_int_equal(try_plan(&made, mistakes[i][0]), GB_INVALID);
        assert_non_null(strstr(made.error.message, mistakes[i][1]));
        free_plan(&made);
    }
}

/* The first key of run.json's plan that differs, or "" for the same sweep. */
static void assert_difference(const char *first, const char *second, const char *expected)
{
    test_plan made[2];
    json_t *described[2];
    for (int i = 0; i < 2; i++) {
        g_autofree char *yaml =
            g_strdup_printf("{grid: open, size: 9x9, kernel: auto, %s}", i == 0 ? first : second);
        make_plan(&made[i], yaml);
        described[i] = gb_describe_run(&made[i].plan, "", (char *[]){"gridbench", NULL}).plan;
    }
    const char *key = gb_plan_difference(described[0], described[1]);
    assert_string_equal(key != NULL ? key : "", expected);
    for (int i = 0; i < 2; i++) {
        json_decref(described[i]);
        free_plan(&made[i]);
    }
}

static void all_that_changes_a_time_makes_another_sweep(void **state)
{
    (void)state;
    assert_difference("max-memory: 1G, out: a", "max-memory: 1024M, timeout: 60", "");
    assert_difference("max-memory: 1G", "max-memory: 2G", "max_memory");
    assert_difference("bind: close", "bind: spread", "bind");
    assert_difference("threads: 1", "threads: 2", "kernels");
    assert_difference("query: field", "sources: 2", "cases");
    assert_difference("sweeps: [{}, {kernel: dfs}]", "sweeps: [{}, {kernel: dfs, timeout: 1}]",
                      "rounds");
}

static void each_listed_axis_has_its_flag(void **state)
{
    (void)state;
    for (const gb_axis *axis = gb_axes; axis < gb_axes + GB_AXIS_COUNT; axis++) {
        if (axis->flag != NULL) {
            const gb_flag *flag = gb_flag_find(gb_sweep_flags, axis->flag);
            assert_non_null(flag);
            assert_true(flag->list);
            assert_non_null(axis->fallback);
            assert_true(axis->member.type != GB_TYPE_TEXT || flag->choices != NULL);
        }
    }
    for (gb_isa isa = 0; isa < GB_ISA_COUNT; isa++) {
        assert_string_equal(gb_flag_find(gb_sweep_flags, "isa")->choices[isa], gb_isa_name(isa));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_are_every_combination_with_the_smallest_first),
        cmocka_unit_test(a_kernel_runs_once_for_each_value_that_it_can_tell_apart),
        cmocka_unit_test(weak_scaling_gives_each_thread_count_its_own_size),
        cmocka_unit_test(a_shared_case_keeps_the_limits_of_each_part),
        cmocka_unit_test(a_long_list_of_queries_counts_as_memory),
        cmocka_unit_test(the_samples_of_earlier_cases_count_too),
        cmocka_unit_test(a_named_kernel_that_lacks_a_case_has_a_row_that_says_so),
        cmocka_unit_test(the_cases_of_one_plot_go_to_one_shard),
        cmocka_unit_test(a_mistake_is_refused_with_its_place),
        cmocka_unit_test(all_that_changes_a_time_makes_another_sweep),
        cmocka_unit_test(each_listed_axis_has_its_flag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What the compiler cannot check of the problems' descriptors: their order, and that their traits
 * agree with each other, with the kernels and with the verifier's own rules. */
#include "kernels/verify/rules.h"
#include "tests/support/searches.h"

static void descriptors_are_in_order_and_names_parse(void **state)
{
    (void)state;
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        const gb_problem_descriptor *descriptor = gb_descriptor_of(problem);
        const char *name = descriptor->info.name;
        const char *family = gb_descriptor_of(descriptor->family)->info.name;
        gb_problem parsed = GB_PROBLEM_COUNT;
        assert_int_equal(descriptor->problem, problem);
        assert_int_equal(gb_problem_parse(name, &parsed, NULL), GB_OK);
        assert_int_equal(parsed, problem);
        assert_int_equal(strlen(family), strcspn(name, ":"));
        assert_memory_equal(family, name, strlen(family));
    }
    assert_null(gb_problem_describe(GB_PROBLEM_COUNT));
}

static void traits_agree_with_each_other_and_the_verifier(void **state)
{
    (void)state;
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        const gb_problem_descriptor *traits = gb_descriptor_of(problem);
        assert_int_equal(traits->info.has_values, traits->cells != GB_CELLS_WALLS);
        assert_int_equal(traits->corners != GB_CORNERS_UNUSED, gb_problem_has_diagonals(problem));
        assert_int_equal(traits->estimate != GB_ESTIMATE_NONE, gb_problem_has_endpoints(problem));
        assert_int_equal(traits->info.walls_block, !gb_rules_cross_walls(problem));
        assert_int_equal(gb_problem_rolls(problem), gb_rules_roll(problem));
        assert_int_equal(gb_problem_has_wheels(problem), gb_rules_turn(problem));
        assert_int_equal(gb_problem_has_endpoints(problem), !gb_rules_seek_site(problem));
        assert_int_equal((traits->info.queries & GB_BIT(GB_FIELD)) != 0,
                         gb_rules_have_field(problem));
    }
}

static void the_baseline_takes_every_query(void **state)
{
    (void)state;
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        const gb_problem_info *info = gb_problem_describe(problem);
        const gb_kernel *baseline = gb_kernel_find(info->baseline);
        assert_non_null(baseline);
        for (gb_query query = 0; query < GB_QUERY_COUNT; query++) {
            assert_int_equal(gb_kernel_supports(baseline, problem, query),
                             (info->queries & GB_BIT(query)) != 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(descriptors_are_in_order_and_names_parse),
        cmocka_unit_test(traits_agree_with_each_other_and_the_verifier),
        cmocka_unit_test(the_baseline_takes_every_query),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

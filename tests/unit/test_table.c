/* Tables in each format, with names that would be markup, formulas or control codes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>
#include <stdlib.h>

#include "bench/report/tables/writers.h"

static void assert_written(const char *name, gb_table_format format, const char *expected)
{
    gb_table *table = gb_table_new(NULL);
    gb_table_add_row(table);
    gb_table_text(table, "name", name);
    gb_table_value(table, "unused", NAN);
    gb_table_number(table, "time", -1250.5, "1.25 us");
    gb_table_drop_empty_columns(table);
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    gb_table_write(table, format, out);
    fclose(out);
    assert_string_equal(text, expected);
    free(text);
    gb_table_free(table);
}

static void text_is_aligned_and_has_no_control_codes(void **state)
{
    (void)state;
    assert_written("Zürich", GB_TABLE_TEXT, "name       time\nZürich  1.25 us\n\n");
    assert_written("迷路図", GB_TABLE_TEXT, "name       time\n迷路図  1.25 us\n\n");
    assert_written("Zu\314\210rich", GB_TABLE_TEXT, "name       time\nZu\314\210rich  1.25 us\n\n");
    assert_written("a\033[2J\n\302\233", GB_TABLE_TEXT, "name        time\na [2J    1.25 us\n\n");
}

static void markdown_has_no_markup(void **state)
{
    (void)state;
    assert_written("a|`b`_<i>&[c]\\\né", GB_TABLE_MARKDOWN,
                   "| name | time |\n|---|--:|\n"
                   "| a\\|\\`b\\`\\_&lt;i&gt;&amp;\\[c\\]\\\\ é | 1.25 us |\n\n");
}

static void csv_has_no_formulas(void **state)
{
    (void)state;
    assert_written("plain", GB_TABLE_CSV, "name,time\nplain,-1250.5\n");
    assert_written("=A1,\"é\"", GB_TABLE_CSV, "name,time\n\"'=A1,\"\"é\"\"\",-1250.5\n");
    assert_written("\t@sum", GB_TABLE_CSV, "name,time\n' @sum,-1250.5\n");
}

static void json_keeps_every_character_and_mends_stray_bytes(void **state)
{
    (void)state;
    assert_written(
        "=\"\n\377", GB_TABLE_JSON,
        "[\n  {\n    \"name\": \"=\\\"\\n\357\277\275\",\n    \"time\": -1250.5\n  }\n]\n");
}

static void cells_find_their_columns_by_name(void **state)
{
    (void)state;
    g_autoptr(gb_table) table = gb_table_new(NULL);
    gb_table_add_row(table);
    gb_table_text(table, "a", "first");
    gb_table_add_row(table);
    gb_table_text(table, "b", "third");
    assert_false(gb_table_is_set(table, "a"));
    gb_table_text(table, "a", "second");
    assert_string_equal(gb_table_at(table, 0, 1).text, "");
    assert_string_equal(gb_table_at(table, 1, 0).text, "second");
    assert_string_equal(gb_table_at(table, 1, 1).text, "third");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_aligned_and_has_no_control_codes),
        cmocka_unit_test(cells_find_their_columns_by_name),
        cmocka_unit_test(markdown_has_no_markup),
        cmocka_unit_test(csv_has_no_formulas),
        cmocka_unit_test(json_keeps_every_character_and_mends_stray_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

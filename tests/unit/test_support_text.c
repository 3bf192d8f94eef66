/* Strings, values as people type them, numbers as people read them, and tables of flags. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdlib.h>
#include <string.h>

#include "bench/support/bytes.h"
#include "bench/support/flags.h"
#include "bench/support/format.h"
#include "bench/support/json.h"
#include "bench/support/parse.h"
#include "bench/support/strings.h"
#include "bench/support/suggestions.h"

/* Empties the list. */
static void assert_list(GPtrArray *list, const char *expected)
{
    g_autofree char *joined = gb_strings_join(list, "|");
    assert_string_equal(joined, expected);
    g_ptr_array_set_size(list, 0);
}

static void a_list_is_sorted_and_searched(void **state)
{
    (void)state;
    g_autoptr(GPtrArray) list = gb_strings_new();
    for (int i = 0; i < 70; i++) {
        gb_strings_add(list, "%d", i);
    }
    gb_strings_sort(list);
    assert_string_equal(list->pdata[2], "10");
    assert_true(gb_strings_contain(list, "69"));
    assert_false(gb_strings_contain(list, "70"));
}

static void splitting_trims_and_honours_quotes(void **state)
{
    (void)state;
    g_autoptr(GPtrArray) list = gb_strings_new();
    gb_strings_split(list, " a , ,b c,", ",");
    assert_list(list, "a|b c");
    assert_true(gb_strings_split_words(list, "-J 'my job' \"a\\\"\\b\" c\\ d '' $HOME"));
    assert_list(list, "-J|my job|a\"\\b|c d||$HOME");
    assert_true(gb_strings_split_words(list, " "));
    assert_false(gb_strings_split_words(list, "it's"));
    assert_list(list, "");
}

static void quoted_words_split_back_into_themselves(void **state)
{
    (void)state;
    static const char *const words[] = {"a:b=1,2", "", "it's", "`x` $y", "*\n\\"};
    g_autoptr(GString) command = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        gb_append_shell_word(command, words[i]);
    }
    assert_string_equal(command->str, "a:b=1,2 '' 'it'\\''s' '`x` $y' '*\n\\'");
    g_autoptr(GPtrArray) list = gb_strings_new();
    assert_true(gb_strings_split_words(list, command->str));
    assert_list(list, "a:b=1,2||it's|`x` $y|*\n\\");
}

static void assert_json_text(const char *bytes, const char *expected)
{
    g_autoptr(json_t) text = gb_json_text(bytes);
    assert_string_equal(json_string_value(text), expected);
}

static void stray_bytes_become_replacement_characters(void **state)
{
    (void)state;
    assert_json_text("Zürich \U0001F5FA", "Zürich \U0001F5FA");
    assert_json_text("Z\374rich \303", "Z\uFFFDrich \uFFFD");
    assert_json_text("\300\200", "\uFFFD\uFFFD");           /* overlong */
    assert_json_text("\355\240\200", "\uFFFD\uFFFD\uFFFD"); /* a surrogate */
}

static void integers_are_decimal_and_exact(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int64_t value;
    } good[] = {{"010", 10},     {" 7 ", 7},       {"1_000", 1000},
                {"2.5e3", 2500}, {"1E6", 1000000}, {"9007199254740993", 9007199254740993}};
    static const char *const bad[] = {"",    "0x10", "1.5",  "nan",
                                      "1 2", "-1",   "1e19", "9223372036854775808"};
    int64_t value = 0;
    gb_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++) {
        assert_int_equal(gb_parse_integer("--n", good[i].text, 0, INT64_MAX, &value, NULL), GB_OK);
        assert_int_equal(value, good[i].value);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        assert_int_equal(gb_parse_integer("--n", bad[i], 0, INT64_MAX, &value, NULL), GB_INVALID);
    }
    assert_int_equal(gb_parse_integer("--n", "6", 1, 5, &value, &error), GB_INVALID);
    assert_string_equal(error.message, "--n: '6' is not a whole number from 1 to 5");
}

static void shares_and_amounts_of_memory_have_units(void **state)
{
    (void)state;
    double share = 0;
    assert_int_equal(gb_parse_fraction("--t", "25 %", 1, &share, NULL), GB_OK);
    assert_true(share == 0.25);
    assert_int_equal(gb_parse_fraction("--t", ".5", 1, &share, NULL), GB_OK);
    assert_true(share == 0.5);
    assert_int_equal(gb_parse_fraction("--t", "5", 10, &share, NULL), GB_INVALID);
    assert_int_equal(gb_parse_number("--t", "1e999", 0, 9, &share, NULL), GB_INVALID);
    uint64_t bytes = 0;
    assert_int_equal(gb_parse_bytes("--m", "1.5 gb", &bytes, NULL), GB_OK);
    assert_int_equal(bytes, UINT64_C(3) << 29);
    assert_int_equal(gb_parse_bytes("--m", "512MiB", &bytes, NULL), GB_OK);
    assert_int_equal(bytes, UINT64_C(1) << 29);
    assert_int_equal(gb_parse_bytes("--m", "0", &bytes, NULL), GB_INVALID);
    assert_int_equal(gb_parse_bytes("--m", "9000P", &bytes, NULL), GB_INVALID);
}

static void sizes_and_cells_are_row_first(void **state)
{
    (void)state;
    gb_cell cell;
    assert_int_equal(gb_parse_size("--s", "3 × 1e5", &cell.row, &cell.col, NULL), GB_OK);
    assert_true(cell.row == 3 && cell.col == 100000);
    assert_int_equal(gb_parse_size("--s", "0x5", &cell.row, &cell.col, NULL), GB_INVALID);
    assert_int_equal(gb_parse_size("--s", "4294967296X4294967296", &cell.row, &cell.col, NULL),
                     GB_INVALID);
    assert_int_equal(gb_parse_cell("--c", "(3, 4)", &cell, NULL), GB_OK);
    assert_true(cell.row == 3 && cell.col == 4);
    assert_int_equal(gb_parse_cell("--c", "[3,4)", &cell, NULL), GB_INVALID);
    assert_int_equal(gb_parse_cell("--c", "3,4,5", &cell, NULL), GB_INVALID);
}

static void numbers_round_into_the_next_unit(void **state)
{
    (void)state;
    assert_string_equal(gb_format_duration(999.4).text, "999 ns");
    assert_string_equal(gb_format_duration(999.6).text, "1.00 us");
    assert_string_equal(gb_format_duration(9.996e6).text, "10.0 ms");
    assert_string_equal(gb_format_wait(59.6).text, "1 min 00 s");
    assert_string_equal(gb_format_wait(7500).text, "2 h 05 min");
    assert_string_equal(gb_format_bytes(999).text, "999 B");
    assert_string_equal(gb_format_bytes(UINT64_MAX).text, "16.0 EiB");
    assert_string_equal(gb_format_count(-123456).text, "-123,456");
    assert_string_equal(gb_format_distance(GB_OCTILE, GB_OCTILE_DIAGONAL).text, "1.41421356");
    assert_string_equal(gb_format_distance(GB_OCTILE, GB_NO_ROUTE).text, "-1");
    assert_int_equal(gb_add_bytes(UINT64_MAX - 1, 2), UINT64_MAX);
    assert_int_equal(gb_multiply_bytes(UINT64_C(1) << 62, 4), UINT64_MAX);
}

static const gb_flag flags[] = {
    {.name = "kernel", .value = "K", .list = true},
    {.name = "rounds", .value = "N", .type = GB_FLAG_INTEGER, .least = 1, .fallback = "8"},
    {.name = "cells", .value = "N", .list = true, .type = GB_FLAG_INTEGER, .least = 1, .step = 10},
    {.name = "size", .value = "RxC", .replaces = "cells"},
    {.name = "weak"},
    {0}};

static void flags_override_a_preset_key_by_key(void **state)
{
    (void)state;
    g_autoptr(gb_arguments) preset = gb_arguments_new(flags);
    g_autoptr(gb_arguments) typed = gb_arguments_new(flags);
    assert_int_equal(gb_arguments_add(preset, "kernel", "old", NULL), GB_OK);
    assert_int_equal(gb_arguments_add(preset, "cells", "100", NULL), GB_OK);
    assert_int_equal(gb_arguments_add(preset, "rounds", "6", NULL), GB_OK);
    assert_int_equal(gb_arguments_add(preset, "rounds", "7", NULL), GB_INVALID);
    assert_int_equal(gb_arguments_add(preset, "weak", "No", NULL), GB_OK);
    assert_false(gb_arguments_switch(preset, "weak"));

    gb_arguments_add(typed, "kernel", "a, b", NULL);
    gb_arguments_add(typed, "kernel", "c", NULL);
    gb_arguments_add(typed, "size", "2x3", NULL);
    gb_arguments_add(typed, "weak", NULL, NULL);
    gb_arguments_override(preset, typed);
    g_autoptr(GPtrArray) kernels = gb_arguments_items(preset, "kernel");
    assert_list(kernels, "a|b|c");
    assert_string_equal(gb_arguments_value(preset, "rounds"), "6");
    assert_true(gb_arguments_switch(preset, "weak"));
    assert_false(gb_arguments_given(preset, "cells"));
}

static void a_flag_has_its_type_range_and_default(void **state)
{
    (void)state;
    g_autoptr(gb_arguments) given = gb_arguments_new(flags);
    gb_error error;
    assert_int_equal(gb_arguments_integer(given, "rounds"), 8);
    gb_arguments_add(given, "cells", "20..3e3, 200,5", NULL);
    assert_int_equal(gb_arguments_check(given, &error), GB_OK);
    g_autoptr(GArray) cells = gb_arguments_integers(given, "cells");
    const int64_t expected[] = {20, 200, 2000, 3000, 5};
    assert_int_equal(cells->len, G_N_ELEMENTS(expected));
    assert_memory_equal(cells->data, expected, sizeof expected);
    gb_arguments_add(given, "rounds", "0", NULL);
    assert_int_equal(gb_arguments_check(given, &error), GB_INVALID);
    assert_non_null(strstr(error.message, "--rounds: '0' is not a whole number from 1"));
    assert_int_equal(gb_flag_check(gb_flag_find(flags, "kernel"), " , ", NULL), GB_INVALID);
}

static void a_slip_gets_a_suggestion(void **state)
{
    (void)state;
    g_autoptr(GPtrArray) keys = gb_strings_new();
    gb_error error;
    gb_strings_split(keys, "kernel rounds weak", " ");
    assert_int_equal(gb_refuse_unknown("key", "ruonds", keys, &error), GB_INVALID);
    assert_non_null(strstr(error.message, "did you mean 'rounds'?"));
    assert_int_equal(gb_refuse_unknown("key", "colour", keys, &error), GB_INVALID);
    assert_string_equal(error.message,
                        "unknown key 'colour'. The choices are: kernel, rounds, weak");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_list_is_sorted_and_searched),
        cmocka_unit_test(splitting_trims_and_honours_quotes),
        cmocka_unit_test(quoted_words_split_back_into_themselves),
        cmocka_unit_test(stray_bytes_become_replacement_characters),
        cmocka_unit_test(integers_are_decimal_and_exact),
        cmocka_unit_test(shares_and_amounts_of_memory_have_units),
        cmocka_unit_test(sizes_and_cells_are_row_first),
        cmocka_unit_test(numbers_round_into_the_next_unit),
        cmocka_unit_test(flags_override_a_preset_key_by_key),
        cmocka_unit_test(a_flag_has_its_type_range_and_default),
        cmocka_unit_test(a_slip_gets_a_suggestion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

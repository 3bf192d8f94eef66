/* Every combination of the values that a sweep's flags list for its axes. */
#include "bench/plan/combinations.h"

#include <gridbench/problem.h>

GArray *gb_sorted_integers(const gb_arguments *flags, const char *name)
{
    GArray *integers = gb_arguments_integers(flags, name);
    g_array_sort(integers, gb_compare_integers);
    return integers;
}

/* Replaces the keys with a copy of them for each value of the axis. */
static void multiply(GArray *keys, const gb_arguments *flags, const gb_axis *axis, bool applies)
{
    const bool is_word = axis->member.type == GB_TYPE_TEXT;
    g_autoptr(GArray) values = gb_sorted_integers(flags, axis->flag);
    const guint count = applies ? values->len : MIN(values->len, is_word ? 1U : 0U);
    const guint original = keys->len;
    for (guint i = 0; i < count * original; i++) {
        const int64_t value = g_array_index(values, int64_t, i / original);
        gb_key key = g_array_index(keys, gb_key, i % original);
        if (is_word) {
            *(const char **)gb_member_address(&axis->member, &key) =
                gb_flag_find(flags->flags, axis->flag)->choices[value];
        } else {
            gb_member_set_number(&axis->member, &key, (double)value);
        }
        g_array_append_val(keys, key);
    }
    g_array_remove_range(keys, 0, count > 0 ? original : 0);
}

GArray *gb_combine_axes(const gb_arguments *flags, const gb_key *key, gb_axis_owner owner,
                        uint32_t conditions)
{
    GArray *keys = g_array_new(FALSE, FALSE, sizeof(gb_key));
    const gb_key complete = gb_key_with_fallbacks(key);
    g_array_append_val(keys, complete);
    for (const gb_axis *axis = gb_axes; axis < gb_axes + GB_AXIS_COUNT; axis++) {
        if (axis->flag != NULL && axis->owner == owner) {
            multiply(keys, flags, axis,
                     ((conditions | GB_BIT(GB_FOR_ALL)) & GB_BIT(axis->applies)) != 0);
        }
    }
    return keys;
}

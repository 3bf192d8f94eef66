/* What is done with a row's key. */
#include "bench/record/key.h"

#include <math.h>
#include <string.h>

#include "bench/support/strings.h"

static bool has(gb_axis_set axes, gb_axis_id axis)
{
    return (axes >> axis & 1) != 0;
}

/* NULL unless the axis is a text or a choice. */
static const char *text_of(const gb_key *key, const gb_axis *axis)
{
    const char *text = gb_member_text(&axis->member, key);
    return text != NULL && text[0] == '\0' && axis->fallback != NULL ? axis->fallback : text;
}

static double number_of(const gb_key *key, const gb_axis *axis)
{
    const double number = gb_member_number(&axis->member, key);
    const bool falls_back =
        number == 0 && axis->fallback != NULL && axis->member.type != GB_TYPE_CHOICE;
    return falls_back ? g_ascii_strtod(axis->fallback, NULL) : number;
}

static int compare_axis(const gb_key *a, const gb_key *b, const gb_axis *axis)
{
    if (axis->member.type == GB_TYPE_TEXT) {
        return strcmp(text_of(a, axis), text_of(b, axis));
    }
    const double difference = number_of(a, axis) - number_of(b, axis);
    return (difference > 0) - (difference < 0);
}

int gb_key_compare(const gb_key *a, const gb_key *b, gb_axis_set axes)
{
    int order = 0;
    for (gb_axis_id axis = 0; order == 0 && axis < GB_AXIS_COUNT; axis++) {
        order = has(axes, axis) ? compare_axis(a, b, &gb_axes[axis]) : 0;
    }
    return order;
}

gb_axis_set gb_key_differences(const gb_key *a, const gb_key *b)
{
    gb_axis_set axes = 0;
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        axes |= (gb_axis_set)(compare_axis(a, b, &gb_axes[axis]) != 0) << axis;
    }
    return axes;
}

static void copy_axis(gb_key *to, const gb_key *from, const gb_axis *axis)
{
    if (axis->member.type == GB_TYPE_TEXT) {
        *(const char **)gb_member_address(&axis->member, to) = text_of(from, axis);
    } else {
        gb_member_set_number(&axis->member, to, number_of(from, axis));
    }
}

gb_key gb_key_with(const gb_key *key, const gb_key *other, gb_axis_set axes)
{
    gb_key mixed = {0};
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        copy_axis(&mixed, has(axes, axis) ? other : key, &gb_axes[axis]);
    }
    return mixed;
}

gb_key gb_key_with_fallbacks(const gb_key *key)
{
    return gb_key_with(key, key, 0);
}

char *gb_key_value(const gb_key *key, gb_axis_id axis)
{
    const char *text = text_of(key, &gb_axes[axis]);
    return text != NULL ? g_strdup(text) : g_strdup_printf("%.16g", number_of(key, &gb_axes[axis]));
}

char *gb_key_text(const gb_key *key, gb_axis_set axes)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        if (has(axes, axis)) {
            g_autofree char *value = gb_key_value(key, axis);
            g_string_append_c(g_string_append(text, value), '\037');
        }
    }
    return g_utf8_make_valid(text->str, -1);
}

void gb_append_axis_labels(GString *text, const gb_key *key, gb_axis_set axes)
{
    axes &= gb_key_differences(key, &(gb_key){0});
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        const gb_axis *shown = &gb_axes[axis];
        if (has(axes, axis) && (shown->label != NULL || shown->flag != NULL)) {
            g_autofree char *value = gb_key_value(key, axis);
            g_autofree char *label = shown->label != NULL
                                         ? g_strdup_printf(shown->label, value)
                                         : g_strconcat(shown->flag, "=", value, NULL);
            gb_append_item(text, ", ", label);
        }
    }
}

char *gb_kernel_label(const gb_key *key, gb_axis_set axes)
{
    g_autoptr(GString) labels = g_string_new(NULL);
    gb_append_axis_labels(labels, key, axes & GB_KERNEL_AXES);
    return labels->len > 0 ? g_strdup_printf("%s (%s)", key->kernel, labels->str)
                           : g_strdup(key->kernel);
}

void gb_append_benchmark_name(GString *name, const gb_key *key)
{
    const gb_axis_set unusual = gb_key_differences(key, &(gb_key){0});
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        g_autofree char *value = gb_key_value(key, axis);
        if (gb_axes[axis].benchmark != NULL) {
            g_string_append_printf(name, gb_axes[axis].benchmark, value);
        } else if (has(unusual, axis)) {
            g_string_append_printf(name, "/%s:%s", gb_axes[axis].member.name, value);
        }
    }
}

void gb_key_write(const gb_key *key, json_t *object)
{
    const gb_key complete = gb_key_with_fallbacks(key);
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        gb_member_write(&gb_axes[axis].member, &complete, object);
    }
}

gb_status gb_key_read(const json_t *object, GStringChunk *strings, gb_key *key, gb_error *error)
{
    for (gb_axis_id axis = 0; axis < GB_AXIS_COUNT; axis++) {
        if (gb_member_read(&gb_axes[axis].member, object, strings, key, error) != GB_OK) {
            return GB_INVALID;
        }
    }
    if (key->rows < 1 || key->cols < 1 || key->rows > INT64_MAX / key->cols) {
        return GB_FAIL(error, GB_INVALID, "\"rows\" and \"cols\" are not the size of a grid");
    }
    *key = gb_key_with_fallbacks(key);
    return GB_OK;
}

gb_status gb_setup_of_key(const gb_key *key, const gb_grid *grid, gb_spec *kernel, gb_setup *setup,
                          gb_error *error)
{
    *setup = (gb_setup){.grid = grid, .threads = key->threads, .options = kernel->options};
    if (gb_spec_parse(key->kernel, kernel, error) != GB_OK ||
        gb_problem_parse(key->problem, &setup->problem, error) != GB_OK ||
        gb_query_parse(key->query, &setup->query, error) != GB_OK ||
        gb_isa_parse(key->isa, &setup->isa, error) != GB_OK) {
        return GB_INVALID;
    }
    setup->option_count = kernel->option_count;
    return GB_OK;
}

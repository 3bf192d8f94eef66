/* Tables of flags, and the values that were given for them. */
#include "bench/support/flags.h"

#include <inttypes.h>
#include <string.h>

#include "bench/support/parse.h"
#include "bench/support/strings.h"
#include "datasets/names.h"

const gb_flag *gb_flag_find(const gb_flag *flags, const char *name)
{
    for (const gb_flag *flag = flags; flag != NULL && flag->name != NULL; flag++) {
        if (strcmp(flag->name, name) == 0) {
            return flag;
        }
    }
    return NULL;
}

typedef struct parsed_value {
    int64_t integer;
    double number;
} parsed_value;

static gb_status parse_item(const gb_flag *flag, const char *text, parsed_value *value,
                            gb_error *error)
{
    g_autofree char *what = g_strconcat("--", flag->name, NULL);
    if (flag->parse != NULL) {
        return flag->parse(text, &value->integer, error) == GB_OK ? GB_OK : GB_INVALID;
    }
    if (flag->choices != NULL) {
        return gb_parse_choice(what, text, flag->choices, &value->integer, error);
    }
    if (flag->all != NULL && gb_is_word(text, "all")) {
        value->integer = flag->all();
        return GB_OK;
    }
    switch (flag->type) {
    case GB_FLAG_INTEGER:
        return gb_parse_integer(what, text, (int64_t)flag->least,
                                flag->most > 0 ? (int64_t)flag->most : INT64_MAX, &value->integer,
                                error);
    case GB_FLAG_NUMBER:
        return gb_parse_number(what, text, flag->least, flag->most > 0 ? flag->most : G_MAXDOUBLE,
                               &value->number, error);
    case GB_FLAG_FRACTION:
        return gb_parse_fraction(what, text, flag->most, &value->number, error);
    case GB_FLAG_BYTES:
        return gb_parse_bytes(what, text, (uint64_t *)&value->integer, error);
    case GB_FLAG_TEXT:
        break;
    }
    return GB_OK;
}

static void add_once(GArray *integers, int64_t value)
{
    for (guint i = 0; i < integers->len; i++) {
        if (g_array_index(integers, int64_t, i) == value) {
            return;
        }
    }
    g_array_append_val(integers, value);
}

/* Adds the numbers of one item of a list, which may be a range. */
static gb_status parse_range(const gb_flag *flag, const char *item, GArray *integers,
                             gb_error *error)
{
    const char *dots = flag->step > 0 ? strstr(item, "..") : NULL;
    g_autofree char *start = dots != NULL ? g_strndup(item, (size_t)(dots - item)) : g_strdup(item);
    parsed_value first = {0};
    parsed_value last = {0};
    if (parse_item(flag, start, &first, error) != GB_OK ||
        parse_item(flag, dots != NULL ? dots + 2 : item, &last, error) != GB_OK) {
        return GB_INVALID;
    }
    if (first.integer > last.integer) {
        return GB_FAIL(error, GB_INVALID,
                       "--%s: the range from %" PRId64 " to %" PRId64
                       " runs backwards; put the smaller end first",
                       flag->name, first.integer, last.integer);
    }
    for (int64_t value = first.integer; value < last.integer; value *= flag->step) {
        add_once(integers, value);
    }
    add_once(integers, last.integer);
    return GB_OK;
}

gb_status gb_flag_check(const gb_flag *flag, const char *text, gb_error *error)
{
    if (!flag->list) {
        return parse_item(flag, text, &(parsed_value){0}, error);
    }
    g_autoptr(GPtrArray) items = gb_strings_new();
    g_autoptr(GArray) integers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    gb_strings_split(items, text, ",");
    if (items->len == 0) {
        return GB_FAIL(error, GB_INVALID, "--%s is empty; give it a value or leave it out",
                       flag->name);
    }
    gb_status status = GB_OK;
    for (guint i = 0; status == GB_OK && i < items->len; i++) {
        status = parse_range(flag, items->pdata[i], integers, error);
    }
    return status;
}

static const gb_flag *flag_of(const gb_arguments *arguments, const char *name)
{
    const gb_flag *flag = gb_flag_find(arguments->flags, name);
    if (flag == NULL) {
        g_error("--%s is not in the table of flags", name);
    }
    return flag;
}

static GPtrArray *values_of(const gb_arguments *arguments, const char *name)
{
    return arguments->values->pdata[flag_of(arguments, name) - arguments->flags];
}

gb_arguments *gb_arguments_new(const gb_flag *flags)
{
    gb_arguments *arguments = g_new(gb_arguments, 1);
    *arguments = (gb_arguments){
        flags, g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref), gb_strings_new()};
    for (const gb_flag *flag = flags; flag != NULL && flag->name != NULL; flag++) {
        g_ptr_array_add(arguments->values, gb_strings_new());
    }
    return arguments;
}

void gb_arguments_free(gb_arguments *arguments)
{
    g_ptr_array_unref(arguments->values);
    g_ptr_array_unref(arguments->operands);
    g_free(arguments);
}

void gb_arguments_set(gb_arguments *arguments, const char *name, const char *value)
{
    GPtrArray *values = values_of(arguments, name);
    g_ptr_array_set_size(values, 0);
    if (value != NULL) {
        g_ptr_array_add(values, g_strdup(value));
    }
}

void gb_arguments_set_number(gb_arguments *arguments, const char *name, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    gb_arguments_set(arguments, name, g_ascii_dtostr(text, sizeof text, value));
}

gb_status gb_arguments_add(gb_arguments *arguments, const char *name, const char *value,
                           gb_error *error)
{
    const gb_flag *flag = flag_of(arguments, name);
    const char *earlier = gb_arguments_value(arguments, name);
    if (flag->value == NULL) {
        bool on = true;
        const gb_status status = value != NULL ? gb_parse_boolean(name, value, &on, error) : GB_OK;
        gb_arguments_set(arguments, name, on ? "true" : "false");
        return status;
    }
    if (earlier == NULL || flag->repeatable || flag->list) {
        g_ptr_array_add(values_of(arguments, name), g_strdup(value));
    } else if (strcmp(earlier, value) != 0) {
        return GB_FAIL(error, GB_INVALID, "--%s is given twice, as '%s' and '%s'; keep one", name,
                       earlier, value);
    }
    return GB_OK;
}

gb_status gb_arguments_check(const gb_arguments *arguments, gb_error *error)
{
    gb_status status = GB_OK;
    for (guint i = 0; i < arguments->values->len; i++) {
        const GPtrArray *values = arguments->values->pdata[i];
        for (guint k = 0; status == GB_OK && k < values->len; k++) {
            status = gb_flag_check(&arguments->flags[i], values->pdata[k], error);
        }
    }
    return status;
}

static bool is_overridden(const gb_arguments *overrides, const char *name)
{
    for (const gb_flag *flag = overrides->flags; flag->name != NULL; flag++) {
        const bool replaces = flag->replaces != NULL && gb_name_in(name, flag->replaces);
        if (replaces && gb_arguments_given(overrides, flag->name)) {
            return true;
        }
    }
    return gb_arguments_given(overrides, name);
}

void gb_arguments_override(gb_arguments *arguments, const gb_arguments *overrides)
{
    for (guint i = 0; i < arguments->values->len; i++) {
        if (is_overridden(overrides, arguments->flags[i].name)) {
            g_ptr_array_set_size(arguments->values->pdata[i], 0);
            const GPtrArray *values = overrides->values->pdata[i];
            for (guint k = 0; k < values->len; k++) {
                g_ptr_array_add(arguments->values->pdata[i], g_strdup(values->pdata[k]));
            }
        }
    }
}

const GPtrArray *gb_arguments_values(const gb_arguments *arguments, const char *name)
{
    return values_of(arguments, name);
}

const char *gb_arguments_value(const gb_arguments *arguments, const char *name)
{
    const GPtrArray *values = values_of(arguments, name);
    return values->len > 0 ? values->pdata[values->len - 1] : NULL;
}

bool gb_arguments_given(const gb_arguments *arguments, const char *name)
{
    return values_of(arguments, name)->len > 0;
}

bool gb_arguments_switch(const gb_arguments *arguments, const char *name)
{
    return g_strcmp0(gb_arguments_value(arguments, name), "true") == 0;
}

static parsed_value value_or_default(const gb_arguments *arguments, const char *name)
{
    const gb_flag *flag = flag_of(arguments, name);
    const char *given = gb_arguments_value(arguments, name);
    parsed_value value = {0};
    if (given != NULL || flag->fallback != NULL) {
        parse_item(flag, given != NULL ? given : flag->fallback, &value, NULL);
    }
    return value;
}

int64_t gb_arguments_integer(const gb_arguments *arguments, const char *name)
{
    return value_or_default(arguments, name).integer;
}

double gb_arguments_number(const gb_arguments *arguments, const char *name)
{
    return value_or_default(arguments, name).number;
}

GPtrArray *gb_arguments_items(const gb_arguments *arguments, const char *name)
{
    const GPtrArray *values = values_of(arguments, name);
    const char *fallback = flag_of(arguments, name)->fallback;
    GPtrArray *items = gb_strings_new();
    for (guint i = 0; i < values->len; i++) {
        gb_strings_split(items, values->pdata[i], ",");
    }
    if (values->len == 0 && fallback != NULL) {
        gb_strings_split(items, fallback, ",");
    }
    return items;
}

GArray *gb_arguments_integers(const gb_arguments *arguments, const char *name)
{
    g_autoptr(GPtrArray) items = gb_arguments_items(arguments, name);
    GArray *integers = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (guint i = 0; i < items->len; i++) {
        parse_range(flag_of(arguments, name), items->pdata[i], integers, NULL);
    }
    return integers;
}

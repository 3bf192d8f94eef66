/* Structs to JSON objects and back, from a table of their members; and single JSON values. */
#include "bench/support/json.h"

#include <math.h>
#include <string.h>

json_t *gb_json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
    return json_string(valid);
}

static bool is_whole(double value)
{
    return value == floor(value) && fabs(value) < 0x1p63;
}

json_t *gb_json_number(double value)
{
    if (!isfinite(value)) {
        return json_null();
    }
    return is_whole(value) ? json_integer((json_int_t)value) : json_real(value);
}

double gb_round_measurement(double value)
{
    const double scale = fabs(value) >= 100 ? 1e2 : 1e6;
    return value == floor(value) ? value : round(value * scale) / scale;
}

const char *gb_member_text(const gb_json_member *member, const void *record)
{
    const void *address = gb_member_address(member, record);
    if (member->type == GB_TYPE_TEXT) {
        const char *text = *(const char *const *)address;
        return text != NULL ? text : "";
    }
    return member->type == GB_TYPE_CHOICE ? member->choices[*(const int32_t *)address] : NULL;
}

double gb_member_number(const gb_json_member *member, const void *record)
{
    const void *address = gb_member_address(member, record);
    switch (member->type) {
    case GB_TYPE_COUNT:
    case GB_TYPE_CHOICE:
        return *(const int32_t *)address;
    case GB_TYPE_INTEGER:
        return (double)*(const int64_t *)address;
    case GB_TYPE_NUMBER:
        return *(const double *)address;
    case GB_TYPE_BOOLEAN:
        return *(const bool *)address;
    case GB_TYPE_TEXT:
        break;
    }
    return 0;
}

void gb_member_set_number(const gb_json_member *member, void *record, double value)
{
    void *address = gb_member_address(member, record);
    switch (member->type) {
    case GB_TYPE_COUNT:
    case GB_TYPE_CHOICE:
        *(int32_t *)address = (int32_t)lround(value);
        break;
    case GB_TYPE_INTEGER:
        *(int64_t *)address = value < 0x1p63 ? llround(value) : INT64_MAX;
        break;
    case GB_TYPE_NUMBER:
        *(double *)address = value;
        break;
    case GB_TYPE_BOOLEAN:
        *(bool *)address = value != 0;
        break;
    case GB_TYPE_TEXT:
        break;
    }
}

void gb_member_write(const gb_json_member *member, const void *record, json_t *object)
{
    const char *text = gb_member_text(member, record);
    const double number = gb_round_measurement(gb_member_number(member, record));
    const bool empty = member->type == GB_TYPE_TEXT ? text[0] == '\0' : number == 0;
    if (empty && member->presence == GB_OMITTED_IF_EMPTY) {
        return;
    }
    json_t *value = NULL;
    if (text != NULL) {
        value = gb_json_text(text);
    } else if (member->type == GB_TYPE_INTEGER) { /* it may have more digits than a double */
        value = json_integer(*(const int64_t *)gb_member_address(member, record));
    } else {
        value =
            member->type == GB_TYPE_BOOLEAN ? json_boolean(number != 0) : gb_json_number(number);
    }
    json_object_set_new(object, member->name, value);
}

static const char *decode_choice(const gb_json_member *member, const json_t *value, void *record)
{
    for (int i = 0; member->choices[i] != NULL; i++) {
        if (g_strcmp0(json_string_value(value), member->choices[i]) == 0) {
            gb_member_set_number(member, record, i);
            return NULL;
        }
    }
    return member->presence == GB_REQUIRED ? "missing or unknown" : "unknown";
}

/* Stores the value and returns NULL if it is of the member's type; else says what it is. */
static const char *decode(const gb_json_member *member, const json_t *value, GStringChunk *strings,
                          void *record)
{
    void *address = gb_member_address(member, record);
    const double number = json_is_number(value) ? json_number_value(value) : (double)NAN;
    switch (member->type) {
    case GB_TYPE_TEXT:
        if (!json_is_string(value)) {
            return "not a string";
        }
        *(const char **)address = g_string_chunk_insert_const(strings, json_string_value(value));
        return NULL;
    case GB_TYPE_COUNT:
        if (!is_whole(number) || number < 0 || number > INT32_MAX) {
            return "not a count";
        }
        *(int32_t *)address = (int32_t)number;
        return NULL;
    case GB_TYPE_INTEGER:
        if (!json_is_integer(value) && !is_whole(number)) { /* other tools write 100 as 1e2 */
            return "not a whole number";
        }
        *(int64_t *)address = json_is_integer(value) ? json_integer_value(value) : (int64_t)number;
        return NULL;
    case GB_TYPE_NUMBER:
        *(double *)address = number;
        return number >= 0 ? NULL : "not a number from 0 up";
    case GB_TYPE_BOOLEAN:
        *(bool *)address = json_is_true(value);
        return json_is_boolean(value) ? NULL : "not true or false";
    case GB_TYPE_CHOICE:
        break;
    }
    return decode_choice(member, value, record);
}

gb_status gb_member_read(const gb_json_member *member, const json_t *object, GStringChunk *strings,
                         void *record, gb_error *error)
{
    const json_t *value = json_object_get(object, member->name);
    const char *fault = NULL;
    const bool needs_choice = member->type == GB_TYPE_CHOICE && member->presence == GB_REQUIRED;
    if (needs_choice || (value != NULL && !json_is_null(value))) {
        fault = decode(member, value, strings, record);
    } else if (member->presence == GB_REQUIRED) {
        fault = "missing";
    } else if (member->type == GB_TYPE_TEXT) {
        *(const char **)gb_member_address(member, record) = "";
    }
    return fault == NULL ? GB_OK : GB_FAIL(error, GB_INVALID, "\"%s\" is %s", member->name, fault);
}

void gb_members_write(const gb_json_member *members, const void *record, json_t *object)
{
    for (const gb_json_member *member = members; member->name != NULL; member++) {
        gb_member_write(member, record, object);
    }
}

gb_status gb_members_read(const gb_json_member *members, const json_t *object,
                          GStringChunk *strings, void *record, gb_error *error)
{
    gb_status status = GB_OK;
    for (const gb_json_member *member = members; status == GB_OK && member->name; member++) {
        status = gb_member_read(member, object, strings, record, error);
    }
    return status;
}

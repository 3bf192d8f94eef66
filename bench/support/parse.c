/* Values as people type them. */
#include "bench/support/parse.h"

#include <ctype.h>
#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "bench/support/format.h"

static const char *skip_spaces(const char *text)
{
    while (isspace((unsigned char)*text)) {
        text++;
    }
    return text;
}

/* Moves past `word`, in any letter case, and the spaces around it. False if it is not next. */
static bool take_word(const char **cursor, const char *word)
{
    const char *start = skip_spaces(*cursor);
    if (strncasecmp(start, word, strlen(word)) != 0) {
        return false;
    }
    *cursor = skip_spaces(start + strlen(word));
    return true;
}

bool gb_is_word(const char *text, const char *word)
{
    return take_word(&text, word) && *text == '\0';
}

typedef struct numeral {
    char text[64];
} numeral;

/* Copies out the characters of a decimal number, so that strtod never sees "0x5" or "nan". */
static numeral take_numeral(const char **cursor)
{
    numeral number = {{0}};
    size_t length = 0;
    const char *at = skip_spaces(*cursor);
    for (; *at != '\0' && length + 1 < sizeof number.text; at++) {
        if (strchr("0123456789+-.eE", *at) != NULL) {
            number.text[length++] = *at;
        } else if (*at != '_' || length == 0) {
            break;
        }
    }
    *cursor = skip_spaces(at);
    return number;
}

static bool read_number(const numeral *number, double *value)
{
    char *end = NULL;
    *value = strtod(number->text, &end);
    return end != number->text && *end == '\0' && isfinite(*value);
}

static bool take_number(const char **cursor, double *value)
{
    const numeral number = take_numeral(cursor);
    return read_number(&number, value);
}

static bool take_integer(const char **cursor, int64_t *value)
{
    const numeral number = take_numeral(cursor);
    char *end = NULL;
    errno = 0;
    *value = strtoll(number.text, &end, 10);
    if (end != number.text && *end == '\0') {
        return errno == 0;
    }
    double real = 0;
    if (!read_number(&number, &real) || real != floor(real) || fabs(real) >= 0x1p63) {
        return false;
    }
    *value = (int64_t)real;
    return true;
}

gb_status gb_parse_integer(const char *what, const char *text, int64_t least, int64_t most,
                           int64_t *value, gb_error *error)
{
    const char *cursor = text;
    int64_t parsed = 0;
    if (take_integer(&cursor, &parsed) && *cursor == '\0' && parsed >= least && parsed <= most) {
        *value = parsed;
        return GB_OK;
    }
    return GB_FAIL(error, GB_INVALID, "%s: '%s' is not a whole number from %" PRId64 " to %" PRId64,
                   what, text, least, most);
}

gb_status gb_parse_number(const char *what, const char *text, double least, double most,
                          double *value, gb_error *error)
{
    const char *cursor = text;
    double parsed = 0;
    if (take_number(&cursor, &parsed) && *cursor == '\0' && parsed >= least && parsed <= most) {
        *value = parsed;
        return GB_OK;
    }
    return GB_FAIL(error, GB_INVALID, "%s: '%s' is not a number from %g to %g", what, text, least,
                   most);
}

gb_status gb_parse_fraction(const char *what, const char *text, double most, double *value,
                            gb_error *error)
{
    const char *cursor = text;
    double parsed = 0;
    const bool is_number = take_number(&cursor, &parsed);
    const bool is_percent = take_word(&cursor, "%");
    if (is_number && *cursor == '\0' && !is_percent && parsed > 1) {
        return GB_FAIL(error, GB_INVALID, "%s: '%s' is ambiguous; write %g%% or %g", what, text,
                       parsed, parsed / 100);
    }
    parsed /= is_percent ? 100 : 1;
    if (!is_number || *cursor != '\0' || parsed < 0 || parsed > most) {
        return GB_FAIL(error, GB_INVALID,
                       "%s: '%s' is not a share from 0%% to %g%%, such as 5%% or 0.05", what, text,
                       100 * most);
    }
    *value = parsed;
    return GB_OK;
}

gb_status gb_parse_bytes(const char *what, const char *text, uint64_t *bytes, gb_error *error)
{
    static const char units[] = "KMGTP";
    const char *cursor = text;
    double amount = 0;
    const bool is_number = take_number(&cursor, &amount);
    const char *unit = *cursor != '\0' ? strchr(units, toupper((unsigned char)*cursor)) : NULL;
    if (unit != NULL) {
        amount = ldexp(amount, 10 * (int)(unit - units + 1));
        cursor++;
        take_word(&cursor, "i");
    }
    take_word(&cursor, "B");
    if (!is_number || *cursor != '\0' || amount < 1 || amount >= 0x1p63) {
        return GB_FAIL(error, GB_INVALID, "%s: '%s' is not an amount of memory, such as 512M or 8G",
                       what, text);
    }
    *bytes = (uint64_t)amount;
    return GB_OK;
}

gb_status gb_parse_size(const char *what, const char *text, int64_t *rows, int64_t *cols,
                        gb_error *error)
{
    static const char times_sign[] = "\xC3\x97";
    const char *cursor = text;
    int64_t down = 0;
    int64_t across = 0;
    if (!take_integer(&cursor, &down) ||
        !(take_word(&cursor, "x") || take_word(&cursor, times_sign)) ||
        !take_integer(&cursor, &across) || *cursor != '\0' || down < 1 || across < 1) {
        return GB_FAIL(
            error, GB_INVALID,
            "%s: '%s' is not a size; give ROWSxCOLUMNS, each at least 1, such as 316x316", what,
            text);
    }
    if (down > GB_MAX_CELLS / across) {
        return GB_FAIL(error, GB_INVALID,
                       "%s: '%s' is past the limit of %s cells, and would need over %s of memory",
                       what, text, gb_format_count(GB_MAX_CELLS).text,
                       gb_format_bytes(GB_MAX_CELLS / 8).text);
    }
    *rows = down;
    *cols = across;
    return GB_OK;
}

gb_status gb_parse_cell(const char *what, const char *text, gb_cell *cell, gb_error *error)
{
    const char *cursor = text;
    const char *closing = take_word(&cursor, "(") ? ")" : take_word(&cursor, "[") ? "]" : "";
    gb_cell parsed = {0, 0};
    if (!take_integer(&cursor, &parsed.row) || !take_word(&cursor, ",") ||
        !take_integer(&cursor, &parsed.col) || !gb_is_word(cursor, closing)) {
        return GB_FAIL(error, GB_INVALID,
                       "%s: '%s' is not a cell; give ROW,COLUMN counted from 0, such as 3,4", what,
                       text);
    }
    *cell = parsed;
    return GB_OK;
}

gb_status gb_parse_choice(const char *what, const char *text, const char *const *choices,
                          int64_t *index, gb_error *error)
{
    for (int i = 0; choices[i] != NULL; i++) {
        if (gb_is_word(text, choices[i])) {
            *index = i;
            return GB_OK;
        }
    }
    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return GB_FAIL(error, GB_INVALID, "%s: '%s' is not one of: %s", what, text, list);
}

gb_status gb_parse_boolean(const char *what, const char *text, bool *value, gb_error *error)
{
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off", "1", "0", NULL};
    int64_t index = 0;
    const gb_status status = gb_parse_choice(what, text, words, &index, error);
    if (status == GB_OK) {
        *value = index % 2 == 0;
    }
    return status;
}

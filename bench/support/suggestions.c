/* What is said about a mistyped word. */
#include "bench/support/suggestions.h"

#include <string.h>

#include "bench/support/strings.h"

/* Levenshtein's distance, ignoring letter case, one row of the table at a time. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t length = strlen(b);
    size_t *row = g_new(size_t, length + 1);
    for (size_t k = 0; k <= length; k++) {
        row[k] = k;
    }
    for (; *a != '\0'; a++) {
        size_t diagonal = row[0]++;
        for (size_t k = 1; k <= length; k++) {
            const size_t replaced = diagonal + (g_ascii_tolower(*a) != g_ascii_tolower(b[k - 1]));
            diagonal = row[k];
            row[k] = MIN(replaced, 1 + MIN(row[k], row[k - 1]));
        }
    }
    const size_t distance = row[length];
    g_free(row);
    return distance;
}

/* The choice that `word` is most likely a slip for, or NULL. */
static const char *closest_choice(const char *word, const GPtrArray *choices)
{
    const bool is_long = strlen(word) > 3;
    const char *closest = NULL;
    size_t least = is_long ? 3 : 2;
    for (guint i = 0; i < choices->len; i++) {
        const char *choice = choices->pdata[i];
        const size_t distance =
            is_long && g_str_has_prefix(choice, word) ? 1 : edit_distance(word, choice);
        if (distance < least) {
            least = distance;
            closest = choice;
        }
    }
    return closest;
}

gb_status gb_refuse_unknown(const char *kind, const char *word, const GPtrArray *choices,
                            gb_error *error)
{
    const char *closest = closest_choice(word, choices);
    g_autofree char *list = gb_strings_join(choices, ", ");
    if (closest == NULL) {
        return GB_FAIL(error, GB_INVALID, "unknown %s '%.200s'. The choices are: %s", kind, word,
                       list);
    }
    return GB_FAIL(error, GB_INVALID, "unknown %s '%.200s'; did you mean '%s'? The choices are: %s",
                   kind, word, closest, list);
}

/* Matches a word against a list of names, and lists them in the error. */
#include "kernels/core/choice.h"

#include <strings.h>

gb_status gb_choose_name(const char *what, const char *text, const char *const *names,
                         int32_t count, int32_t *chosen, gb_error *error)
{
    char choices[256] = "";
    size_t length = 0;
    for (int32_t i = 0; i < count; i++) {
        if (strcasecmp(text, names[i]) == 0) {
            *chosen = i;
            return GB_OK;
        }
        if (length < sizeof choices) {
            length += (size_t)snprintf(choices + length, sizeof choices - length, "%s%s",
                                       i > 0 ? ", " : "", names[i]);
        }
    }
    return GB_FAIL(error, GB_INVALID, "unknown %s '%.200s'; choose from %s", what, text, choices);
}

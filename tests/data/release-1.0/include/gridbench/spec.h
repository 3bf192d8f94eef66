/* The syntax that grids, problems and kernels share: name:key=value:key=value. */
#ifndef GRIDBENCH_SPEC_H
#define GRIDBENCH_SPEC_H

#include <stdint.h>

#include "status.h"

enum { GB_MAX_OPTIONS = 16 };

typedef struct gb_option {
    char key[32];
    char value[96];
} gb_option;

typedef struct gb_spec {
    char name[128];
    int32_t option_count;
    gb_option options[GB_MAX_OPTIONS]; /* sorted by key, so equal specs look alike */
} gb_spec;

/* Splits `text`, dropping the spaces around each part.
 * Errors: GB_INVALID (no name, a part without '=', a repeated key, a part that is too long). */
GB_API gb_status gb_spec_parse(const char *text, gb_spec *spec, gb_error *error);

/* The value given for `key`, or NULL. */
GB_API const char *gb_spec_find(const gb_spec *spec, const char *key);

/* Checks each key against `known`, a list such as "alpha beta" (NULL or "" for none).
 * Errors: GB_INVALID, naming the valid keys. */
GB_API gb_status gb_spec_check_keys(const gb_spec *spec, const char *known, gb_error *error);

/* Writes the spec back as text, cut short to fit `size` bytes. */
GB_API void gb_spec_format(const gb_spec *spec, char *text, size_t size);

#endif

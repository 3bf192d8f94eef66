/* What a sweep is asked to do: a preset, if there is one, with the command line on top. */
#ifndef GRIDBENCH_BENCH_PLAN_PRESET_H
#define GRIDBENCH_BENCH_PLAN_PRESET_H

#include "bench/support/flags.h"

/* One entry of a preset's `sweeps`, or else the whole of it. */
typedef struct gb_preset_part {
    gb_arguments *flags; /* all that applies to it, checked */
    char *location;      /* "FILE:LINE" for messages; NULL without a preset */
} gb_preset_part;

typedef struct gb_preset {
    char *title;         /* the file's name without its extension, or "" */
    gb_arguments *flags; /* the top-level keys and the command line */
    GArray *parts;       /* of gb_preset_part */
} gb_preset;

/* `name` is a built-in preset, a YAML file, or NULL for the command line alone. Paths in a file are
 * relative to it. A grid written "$VARIABLE/NAME" is left out, with a note, if it is not there.
 * Errors: GB_INVALID (with file, line and column), GB_SYSTEM. Free the preset either way. */
gb_status gb_preset_load(const char *name, const gb_arguments *command_line, gb_preset *preset,
                         gb_error *error);

void gb_preset_free(gb_preset *preset);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gb_preset, gb_preset_free)

#endif

/* Replaces a file atomically: it appears whole or not at all. Write to `stream`, then commit or
 * abandon. Until then the bytes are in a hidden file beside it, named ".NAME.PID.tmp". A device or
 * a pipe is written directly. Errors: GB_SYSTEM, with the path and the system's reason. */
#ifndef GRIDBENCH_DATASETS_REPLACEMENT_H
#define GRIDBENCH_DATASETS_REPLACEMENT_H

#include <stdio.h>

#include <gridbench/status.h>

typedef struct gb_replacement {
    FILE *stream;
    char *path, *temporary_path;
} gb_replacement;

/* For a path that the program chose. A symbolic link there is replaced, and not followed. */
gb_status gb_replacement_open(gb_replacement *file, const char *path, gb_error *error);

/* For a path that the user gave: "-" is stdout, a link is followed, and a file that is
 * write-protected is refused. */
gb_status gb_replacement_open_given(gb_replacement *file, const char *path, gb_error *error);

/* Reports any write that failed, in which case the old file stays. Frees `file` either way. */
gb_status gb_replacement_commit(gb_replacement *file, gb_error *error);

/* Safe on a zeroed struct, and after a commit. */
void gb_replacement_abandon(gb_replacement *file);

#endif

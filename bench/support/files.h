/* Files and folders, with the program's own error messages. A returned string is for g_free.
 * Errors: GB_SYSTEM, with the path and the system's reason. */
#ifndef GRIDBENCH_BENCH_SUPPORT_FILES_H
#define GRIDBENCH_BENCH_SUPPORT_FILES_H

#include <glib.h>
#include <gridbench/status.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

static inline bool gb_path_exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static inline bool gb_path_is_folder(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

/* The path from the root, with links resolved if it exists. */
char *gb_path_absolute(const char *path);

/* Whether both exist and are one file, under whatever names. */
bool gb_path_is_same(const char *a, const char *b);

/* Like mkdir -p. */
gb_status gb_folder_create(const char *path, gb_error *error);

/* Adds the names in a folder to a list of strings, and sorts it. */
gb_status gb_folder_list(const char *path, GPtrArray *names, gb_error *error);

/* Makes a private folder in $TMPDIR. Its path is absolute. */
gb_status gb_folder_create_temporary(char **path, gb_error *error);

/* Starts a small process that removes the folder if this one ends without doing so, as by a signal
 * or a crash. The second call ends that process, and accepts 0. */
pid_t gb_folder_watch(const char *path);
void gb_folder_unwatch(pid_t watcher);

/* Removes a folder and all in it, following no links. Accepts NULL. */
void gb_folder_remove(const char *path);

/* Reads a whole file, and ends it with a NUL. `length` may be NULL. */
gb_status gb_file_read(const char *path, char **contents, size_t *length, gb_error *error);

/* Like write(2), but goes on until all is written. False, with errno, if it cannot. */
bool gb_write_all(int descriptor, const void *bytes, size_t length);

/* The XXH3 hash of a file's bytes. */
gb_status gb_file_hash(const char *path, uint64_t *hash, gb_error *error);

/* Replaces a file with these bytes, atomically. For a stream, see datasets/replacement.h. */
gb_status gb_file_replace(const char *path, const char *bytes, size_t length, gb_error *error);

/* Replaces `to` with a copy of `from`, atomically. */
gb_status gb_file_copy(const char *from, const char *to, gb_error *error);

#endif

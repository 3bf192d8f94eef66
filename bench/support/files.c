/* Files and folders, with the program's own error messages. */
#include "bench/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glib-unix.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#include "bench/support/strings.h"
#include "datasets/replacement.h"

/* For use straight after the call that set errno. */
static gb_status cannot(const char *action, const char *path, gb_error *error)
{
    return GB_FAIL(error, GB_SYSTEM, "cannot %s %s: %s", action, path, g_strerror(errno));
}

/* GLib words a file error as "what failed: the system's reason". Only the reason is kept. */
static gb_status cannot_because(const char *action, const char *path, const GError *cause,
                                gb_error *error)
{
    const char *reason = g_strrstr(cause->message, ": ");
    return GB_FAIL(error, GB_SYSTEM, "cannot %s %s: %s", action, path,
                   reason != NULL ? reason + 2 : cause->message);
}

char *gb_path_absolute(const char *path)
{
    char *resolved = realpath(path, NULL);
    return resolved != NULL ? resolved : g_canonicalize_filename(path, NULL);
}

bool gb_path_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

gb_status gb_folder_create(const char *path, gb_error *error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ? GB_OK : cannot("create the folder", path, error);
}

gb_status gb_folder_list(const char *path, GPtrArray *names, gb_error *error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &cause);
    if (folder == NULL) {
        return cannot_because("read the folder", path, cause, error);
    }
    for (const char *name = g_dir_read_name(folder); name != NULL; name = g_dir_read_name(folder)) {
        g_ptr_array_add(names, g_strdup(name));
    }
    gb_strings_sort(names);
    return GB_OK;
}

gb_status gb_folder_create_temporary(char **path, gb_error *error)
{
    g_autofree char *pattern = g_build_filename(g_get_tmp_dir(), "gridbench-XXXXXX", NULL);
    if (g_mkdtemp(pattern) == NULL) {
        return GB_FAIL(error, GB_SYSTEM,
                       "cannot create a temporary folder in %s: %s; set TMPDIR to another place",
                       g_get_tmp_dir(), g_strerror(errno));
    }
    *path = gb_path_absolute(pattern);
    return GB_OK;
}

static int remove_entry(const char *path, const struct stat *facts, int type, struct FTW *walk)
{
    (void)facts, (void)type, (void)walk;
    remove(path);
    return 0;
}

void gb_folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    if (path != NULL) {
        nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    }
}

pid_t gb_folder_watch(const char *path)
{
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL)) {
        return 0;
    }
    const pid_t watcher = fork();
    if (watcher == 0) {
        setsid(); /* out of reach of a signal to the whole group */
        close(ends[1]);
        /* Nothing is ever written, so the read returns when the last other end is closed. */
        while (read(ends[0], &(char){0}, 1) < 0 && errno == EINTR) {
        }
        gb_folder_remove(path);
        _exit(EXIT_SUCCESS);
    }
    close(ends[0]);
    return MAX(watcher, 0);
}

void gb_folder_unwatch(pid_t watcher)
{
    if (watcher > 0 && kill(watcher, SIGKILL) == 0) {
        waitpid(watcher, NULL, 0);
    }
}

gb_status gb_file_read(const char *path, char **contents, size_t *length, gb_error *error)
{
    g_autoptr(GError) cause = NULL;
    return g_file_get_contents(path, contents, length, &cause)
               ? GB_OK
               : cannot_because("read", path, cause, error);
}

bool gb_write_all(int descriptor, const void *bytes, size_t length)
{
    const size_t most_at_once = (size_t)1 << 30; /* some systems refuse 2 GiB */
    for (size_t done = 0; done < length;) {
        const ssize_t written =
            write(descriptor, (const char *)bytes + done, MIN(length - done, most_at_once));
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

gb_status gb_file_hash(const char *path, uint64_t *hash, gb_error *error)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    const gb_status status = gb_file_read(path, &bytes, &length, error);
    *hash = XXH3_64bits(bytes, length);
    return status;
}

gb_status gb_file_replace(const char *path, const char *bytes, size_t length, gb_error *error)
{
    gb_replacement file;
    const gb_status status = gb_replacement_open(&file, path, error);
    if (status != GB_OK) {
        return status;
    }
    fwrite(bytes, 1, length, file.stream);
    return gb_replacement_commit(&file, error);
}

gb_status gb_file_copy(const char *from, const char *to, gb_error *error)
{
    g_autofree char *bytes = NULL;
    size_t length = 0;
    const gb_status status = gb_file_read(from, &bytes, &length, error);
    return status == GB_OK ? gb_file_replace(to, bytes, length, error) : status;
}

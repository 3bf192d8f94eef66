/* Writes a file under a temporary name, and renames it when it is whole. */
#include "datasets/replacement.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "datasets/names.h"

/* For use straight after the call that set errno. */
static gb_status cannot_write(const char *path, gb_error *error)
{
    return GB_FAIL(error, GB_SYSTEM, "cannot write %s: %s", path, strerror(errno));
}

static FILE *open_temporary(gb_replacement *file, const char *path)
{
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, ".%.200s.%ld.tmp", gb_file_name(path), (long)getpid());
    file->temporary_path = gb_path_beside(path, name);
    if (file->temporary_path == NULL) {
        return NULL;
    }
    unlink(file->temporary_path);
    return fopen(file->temporary_path, "wbx");
}

/* A NULL `stream` means that opening it has just failed, and errno says why. */
static gb_status set_stream(gb_replacement *file, const char *path, FILE *stream, gb_error *error)
{
    file->stream = stream;
    file->path = stream != NULL ? strdup(path) : NULL;
    if (file->path == NULL) {
        const gb_status status = cannot_write(path, error);
        gb_replacement_abandon(file);
        return status;
    }
    return GB_OK;
}

gb_status gb_replacement_open(gb_replacement *file, const char *path, gb_error *error)
{
    *file = (gb_replacement){0};
    struct stat about;
    const bool is_special = stat(path, &about) == 0 && !S_ISREG(about.st_mode);
    return set_stream(file, path, is_special ? fopen(path, "wb") : open_temporary(file, path),
                      error);
}

gb_status gb_replacement_open_given(gb_replacement *file, const char *path, gb_error *error)
{
    *file = (gb_replacement){0};
    struct stat about;
    if (strcmp(path, "-") == 0) {
        return set_stream(file, path, stdout, error);
    }
    if (lstat(path, &about) == 0 && (S_ISLNK(about.st_mode) || access(path, W_OK) != 0)) {
        return set_stream(file, path, fopen(path, "wb"), error);
    }
    return gb_replacement_open(file, path, error);
}

/* False if any write has failed. */
static bool close_stream(gb_replacement *file)
{
    FILE *stream = file->stream;
    file->stream = NULL;
    const bool written = fflush(stream) == 0 && !ferror(stream);
    return (stream == stdout || fclose(stream) == 0) && written;
}

gb_status gb_replacement_commit(gb_replacement *file, gb_error *error)
{
    const bool written = close_stream(file) && (file->temporary_path == NULL ||
                                                rename(file->temporary_path, file->path) == 0);
    const gb_status status = written ? GB_OK : cannot_write(file->path, error);
    gb_replacement_abandon(file);
    return status;
}

void gb_replacement_abandon(gb_replacement *file)
{
    if (file->stream != NULL) {
        close_stream(file);
    }
    if (file->temporary_path != NULL) {
        unlink(file->temporary_path);
    }
    free(file->temporary_path);
    free(file->path);
    *file = (gb_replacement){0};
}

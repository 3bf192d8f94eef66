/* Runs gnuplot, and moves its work into place. */
#include "bench/report/plots/plot_folder.h"

#include <string.h>
#include <unistd.h>

#include "bench/support/files.h"
#include "bench/support/platform.h"
#include "bench/support/process.h"
#include "bench/support/strings.h"

/* Lists the files that are ours to remove. */
#define MANIFEST ".generated"

/* Starting gnuplot and loading its fonts costs as much as a few plots. */
enum { MOST_PROCESSES = 8, LEAST_PLOTS_PER_PROCESS = 4, LOG_TAIL = 600 };

static char *log_path(const gb_plot_folder *plots, size_t process)
{
    return g_strdup_printf("%s/.log%zu", plots->temporary, process);
}

/* Starts gnuplot on every `stride`th script, without the user's own start-up file. */
static gb_status start_gnuplot(const gb_plot_folder *plots, const char *program,
                               const GPtrArray *figures, size_t first, size_t stride, pid_t *pid,
                               gb_error *error)
{
    g_autoptr(GPtrArray) words = gb_strings_new();
    gb_strings_add(words, "%s", program);
    gb_strings_add(words, "--default-settings");
    for (size_t i = first; i < figures->len; i += stride) {
        gb_strings_add(words, "%s.gp", ((const gb_figure *)figures->pdata[i])->stem);
    }
    g_autofree char *log = log_path(plots, first);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "GNUTERM", "unknown", TRUE);
    const gb_launch launch = {
        .words = words, .folder = plots->temporary, .output_path = log, .environment = environment};
    return gb_process_start(&launch, pid, error);
}

static gb_status explain_failure(const gb_plot_folder *plots, size_t process, int wait_status,
                                 gb_error *error)
{
    g_autofree char *path = log_path(plots, process);
    g_autofree char *log = NULL;
    size_t length = 0;
    gb_file_read(path, &log, &length, NULL);
    return GB_FAIL(error, GB_SYSTEM,
                   "gnuplot %s, so the plots and the report are as they were. They need gnuplot "
                   "5.4 or later with cairo, and a style, if any, that it accepts. It said:\n%s",
                   gb_process_describe_end(wait_status).text,
                   log != NULL ? log + length - MIN(length, LOG_TAIL) : "");
}

static gb_status run_gnuplot(const gb_plot_folder *plots, const char *program,
                             const GPtrArray *figures, gb_error *error)
{
    const size_t cores = (size_t)gb_platform_cores();
    const size_t useful = (figures->len + LEAST_PLOTS_PER_PROCESS - 1) / LEAST_PLOTS_PER_PROCESS;
    const size_t processes = MIN(useful, MIN(cores, MOST_PROCESSES));
    pid_t pids[MOST_PROCESSES];
    size_t started = 0;
    gb_status status = GB_OK;
    while (started < processes && status == GB_OK) {
        status = start_gnuplot(plots, program, figures, started, processes, &pids[started], error);
        started += status == GB_OK;
    }
    for (size_t i = 0; i < started; i++) {
        const int wait_status = gb_process_wait(pids[i]);
        if (wait_status != 0 && status == GB_OK) {
            status = explain_failure(plots, i, wait_status, error);
        }
    }
    return status;
}

/* Makes an SVG smaller, since a report holds dozens. Whenever its pen changes, gnuplot opens a
 * group, on a line of its own that repeats SVG's defaults, and many such groups stay empty. No
 * user's text can begin a line, so none is touched. */
static gb_status shorten_svg(const char *folder, const gb_figure *figure, gb_error *error)
{
    static const char defaults[] = " stroke-linecap=\"butt\" stroke-linejoin=\"miter\">";
    g_autofree char *path = g_strdup_printf("%s/%s.svg", folder, figure->stem);
    g_autofree char *original = NULL;
    if (gb_file_read(path, &original, NULL, error) != GB_OK) {
        return GB_SYSTEM;
    }
    g_autoptr(GPtrArray) lines = gb_strings_new();
    g_autoptr(GString) svg = g_string_new(NULL);
    gb_strings_split(lines, original, "\n");
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        const bool is_pen = g_str_has_prefix(line, "<g fill=\"none\" ");
        if (is_pen && i + 1 < lines->len && strcmp(lines->pdata[i + 1], "</g>") == 0) {
            i++;
        } else if (is_pen && g_str_has_suffix(line, defaults)) {
            g_string_append_printf(svg, "%.*s>\n", (int)(strlen(line) - strlen(defaults)), line);
        } else {
            g_string_append_printf(svg, "%s\n", line);
        }
    }
    return gb_file_replace(path, svg->str, svg->len, error);
}

static gb_status write_figure(const char *folder, const gb_figure *figure,
                              const gb_script_parts *parts, gb_error *error)
{
    g_autofree char *script_path = g_strdup_printf("%s/%s.gp", folder, figure->stem);
    g_autofree char *data_path = g_strdup_printf("%s/%s.dat", folder, figure->stem);
    g_autofree char *script = gb_figure_script(figure, parts);
    g_autofree char *data = gb_figure_data(figure);
    const gb_status status = gb_file_replace(script_path, script, strlen(script), error);
    return status == GB_OK ? gb_file_replace(data_path, data, strlen(data), error) : status;
}

gb_status gb_plot_folder_draw(gb_plot_folder *plots, const GPtrArray *figures,
                              const gb_script_parts *parts, gb_error *error)
{
    gb_status status = gb_folder_create_temporary(&plots->temporary, error);
    for (guint i = 0; i < figures->len && status == GB_OK; i++) {
        status = write_figure(plots->temporary, figures->pdata[i], parts, error);
    }
    g_autofree char *found = g_find_program_in_path("gnuplot");
    if (status != GB_OK || found == NULL) {
        return status;
    }
    /* It runs in another folder, where a relative entry of PATH would mean another place. */
    g_autofree char *program = gb_path_absolute(found);
    status = run_gnuplot(plots, program, figures, error);
    plots->drawn = status == GB_OK;
    for (guint i = 0; i < figures->len && status == GB_OK; i++) {
        status = shorten_svg(plots->temporary, figures->pdata[i], error);
    }
    return status;
}

/* `ours` lists the new files, and gains any old one that stays. */
static gb_status update_manifest(const char *folder, GPtrArray *ours, bool remove_old,
                                 gb_error *error)
{
    g_autofree char *path = g_build_filename(folder, MANIFEST, NULL);
    g_autofree char *before = NULL;
    g_autoptr(GPtrArray) old = gb_strings_new();
    if (gb_file_read(path, &before, NULL, NULL) == GB_OK) {
        gb_strings_split(old, before, "\n");
    }
    for (guint i = 0; i < old->len; i++) {
        const char *name = old->pdata[i];
        if (strchr(name, '/') != NULL || gb_strings_contain(ours, name)) {
            continue;
        }
        g_autofree char *stale = g_build_filename(folder, name, NULL);
        if (remove_old) {
            unlink(stale);
        } else {
            gb_strings_add(ours, "%s", name);
        }
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < ours->len; i++) {
        g_string_append_printf(text, "%s\n", (const char *)ours->pdata[i]);
    }
    return gb_file_replace(path, text->str, text->len, error);
}

gb_status gb_plot_folder_publish(const gb_plot_folder *plots, const char *folder, gb_error *error)
{
    g_autofree char *destination = g_build_filename(folder, GB_PLOTS_FOLDER, NULL);
    g_autoptr(GPtrArray) names = gb_strings_new();
    g_autoptr(GPtrArray) ours = gb_strings_new();
    if (gb_folder_create(destination, error) != GB_OK ||
        gb_folder_list(plots->temporary, names, error) != GB_OK) {
        return GB_SYSTEM;
    }
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *from = g_build_filename(plots->temporary, name, NULL);
        g_autofree char *to = g_build_filename(destination, name, NULL);
        if (name[0] != '.') {
            gb_strings_add(ours, "%s", name);
            if (gb_file_copy(from, to, error) != GB_OK) {
                return GB_SYSTEM;
            }
        }
    }
    return update_manifest(destination, ours, plots->drawn, error);
}

void gb_plot_folder_free(gb_plot_folder *plots)
{
    gb_folder_remove(plots->temporary);
    g_free(plots->temporary);
}

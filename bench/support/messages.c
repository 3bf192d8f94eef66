/* Messages and progress on stderr. */
#include "bench/support/messages.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "bench/support/clock.h"
#include "bench/support/format.h"

static const char erase_line[] = "\r\033[K";

bool gb_is_terminal(FILE *stream)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(stream)) && (kind == NULL || strcmp(kind, "dumb") != 0);
}

/* A message may quote a file or its name, whose control codes must not reach the terminal. */
__attribute__((format(printf, 1, 0))) static char *plain_text(const char *format, va_list arguments)
{
    char *plain = g_strdup_vprintf(format, arguments);
    for (char *at = plain; *at != '\0'; at++) {
        if (((unsigned char)*at < ' ' && *at != '\n' && *at != '\t') || *at == '\x7F') {
            *at = '?';
        }
    }
    return plain;
}

__attribute__((format(printf, 2, 0))) static void print_line(const char *lead, const char *format,
                                                             va_list arguments)
{
    g_autofree char *text = plain_text(format, arguments);
    fflush(stdout); /* keeps results and messages in order where both go to one place */
    fprintf(stderr, "%s%s%s\n", gb_is_terminal(stderr) ? erase_line : "", lead, text);
}

void gb_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}

void gb_note_long_step(const char *step, int64_t cells)
{
    enum { CELLS_WORTH_A_NOTE = 500000000 };
    if (cells >= CELLS_WORTH_A_NOTE) {
        gb_note("%s %s cells...", step, gb_format_count(cells).text);
    }
}

void gb_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("gridbench: warning: ", format, arguments);
    va_end(arguments);
}

int gb_report_error(const gb_error *error)
{
    gb_note("gridbench: %s", error->message);
    return error->status == GB_WRONG ? GB_EXIT_FAILED : GB_EXIT_USAGE;
}

gb_status gb_error_prefix(gb_error *error, const char *format, ...)
{
    if (error == NULL) {
        return GB_INVALID;
    }
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *context = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *message = g_strconcat(context, ": ", error->message, NULL);
    g_strlcpy(error->message, message, sizeof error->message);
    return error->status;
}

int gb_finish_stdout(int exit_status)
{
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return exit_status;
    }
    gb_note("gridbench: cannot write all of the results to standard output; is the disk full?");
    return exit_status == GB_EXIT_DONE ? GB_EXIT_USAGE : exit_status;
}

int gb_divert_stdout(void)
{
    fflush(stdout);
    const int saved = dup(STDOUT_FILENO);
    if (saved >= 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
    }
    return saved;
}

void gb_restore_stdout(int saved)
{
    fflush(stdout);
    if (saved >= 0) {
        dup2(saved, STDOUT_FILENO);
        close(saved);
    }
}

/* One short of the width, since a line that wraps cannot be erased. */
static int progress_columns(void)
{
    struct winsize window;
    const bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    return known ? window.ws_col - 1 : 79;
}

void gb_progress_show(gb_progress *progress, const char *format, ...)
{
    const double terminal_seconds = 0.1;
    const double log_seconds = 5;
    const double now = gb_seconds_now();
    if (now - progress->last_shown < terminal_seconds) {
        return;
    }
    const bool terminal = gb_is_terminal(stderr);
    if (!terminal && progress->last_shown == 0) {
        progress->last_shown = now;
    }
    if (!terminal && now - progress->last_shown < log_seconds) {
        return;
    }
    progress->last_shown = now;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = plain_text(format, arguments);
    va_end(arguments);
    if (terminal) {
        fprintf(stderr, "%s%.*s", erase_line, progress_columns(), text);
    } else {
        fprintf(stderr, "%s\n", text);
    }
}

void gb_progress_clear(gb_progress *progress)
{
    if (progress->last_shown != 0 && gb_is_terminal(stderr)) {
        fputs(erase_line, stderr);
        progress->last_shown = 0;
    }
}

/* Messages and progress, on stderr, and exit statuses. Control codes go only to a terminal, and
 * never come from a message's text. A format has no final newline. */
#ifndef GRIDBENCH_BENCH_SUPPORT_MESSAGES_H
#define GRIDBENCH_BENCH_SUPPORT_MESSAGES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include <gridbench/status.h>

enum {
    GB_EXIT_DONE = 0,
    GB_EXIT_FAILED = 1, /* a check failed: a wrong answer, a crash, a regression, no row `ok` */
    GB_EXIT_USAGE = 2,  /* bad usage, bad input, or a limit */
    GB_EXIT_INTERRUPTED = 130
};

/* A plain line. */
__attribute__((format(printf, 1, 2))) void gb_note(const char *format, ...);

/* On a grid so large that a step such as "searching" is a wait, says that it has begun. */
void gb_note_long_step(const char *step, int64_t cells);

/* "gridbench: warning: ...". */
__attribute__((format(printf, 1, 2))) void gb_warn(const char *format, ...);

/* Prints "gridbench: MESSAGE", and returns the exit status for it: 1 for GB_WRONG, otherwise 2. */
int gb_report_error(const gb_error *error);

/* Puts "CONTEXT: " before the message of an error that has been set, and returns its status. */
__attribute__((format(printf, 2, 3))) gb_status gb_error_prefix(gb_error *error, const char *format,
                                                                ...);

/* Whether the stream is a terminal that understands control codes. */
bool gb_is_terminal(FILE *stream);

/* Flushes the results. Returns `exit_status`, or with a message 2 if they could not be written. */
int gb_finish_stdout(int exit_status);

/* Sends stdout to stderr while a plugin's code runs, so that what it prints cannot spoil the
 * results. The value is for gb_restore_stdout. */
int gb_divert_stdout(void);
void gb_restore_stdout(int saved);

/* Starts as {0}. A terminal shows one line, rewritten in place, which any message erases. A log
 * gets a line every few seconds, and none for work that ends sooner. */
typedef struct gb_progress {
    double last_shown;
} gb_progress;

/* Cheap enough to call after every step. */
__attribute__((format(printf, 2, 3))) void gb_progress_show(gb_progress *progress,
                                                            const char *format, ...);

/* Erases the line. Call it before printing results. */
void gb_progress_clear(gb_progress *progress);

#endif

/* The command that starts the ranks of a distributed worker. `launcher` is the value of --launcher,
 * or NULL for mpirun. */
#ifndef GRIDBENCH_BENCH_RUN_LAUNCHER_H
#define GRIDBENCH_BENCH_RUN_LAUNCHER_H

#include <glib.h>
#include <gridbench/status.h>
#include <stdint.h>

/* Whether it names a program that exists. Errors: GB_INVALID. */
gb_status gb_launcher_check(const char *launcher, gb_error *error);

/* Adds to a list of strings the words that come before the worker's own: those of the launcher,
 * with the number of ranks in place of "{ranks}", or else followed by "-n RANKS". */
void gb_launcher_add_words(const char *launcher, int32_t ranks, GPtrArray *command);

/* Like g_environ_setenv, for the variables that go with the launcher. */
char **gb_launcher_set_variables(const char *launcher, char **environment);

#endif

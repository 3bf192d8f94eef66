/* What a command is, and how its command line is read and its help is printed. */
#ifndef GRIDBENCH_BENCH_CLI_COMMAND_H
#define GRIDBENCH_BENCH_CLI_COMMAND_H

#include <stdio.h>

#include "bench/support/flags.h"

/* A test runs every example as printed: a command's examples in order, through bash, in one empty
 * folder, with gridbench on PATH. So each is one line, exits with 0, takes a second or two at most,
 * and needs no file but those that earlier examples of the same command have made. */
typedef struct gb_example {
    const char *purpose; /* "Rank two kernels on a maze" */
    const char *command; /* "gridbench sweep --grid maze ..." */
} gb_example;

typedef struct gb_command {
    const char *name;
    const char *summary;        /* one line for `gridbench --help`; NULL hides the command */
    const char *usage;          /* what follows the name; a line for each form */
    const char *description;    /* paragraphs, which the help wraps */
    const gb_flag *flags;       /* ended by {0}, or NULL; --help is added for every command */
    const gb_example *examples; /* ended by {0}, or NULL */
    int least_operands;
    int most_operands; /* -1 for any number */
    /* Returns the exit status. `argv` is the program's whole command line, ended by NULL. */
    int (*run)(const gb_arguments *arguments, char *const *argv);
} gb_command;

/* Reads the words after the command's name in argv[1], then prints the help or runs the command.
 * An unknown flag, a missing or bad value, or a wrong number of operands gets status 2. */
int gb_command_main(const gb_command *command, int argc, char **argv);

void gb_command_print_help(const gb_command *command, FILE *stream);

#endif

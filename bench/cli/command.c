/* Reading a command line with popt, and printing a command's help. */
#include "bench/cli/command.h"

#include <popt.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/messages.h"
#include "bench/support/strings.h"
#include "bench/support/suggestions.h"

enum { HELP_WIDTH = 96, HELP_INDENT = 28 };

static const gb_flag help_flag = {.name = "help", .help = "Show this help.", .letter = 'h'};

/* A word, with any flags that follow it: a line that began with a dash would look like the start
 * of an option, to readers and to scripts. */
static int unbroken_length(const char *text)
{
    size_t length = strcspn(text, " \n");
    while (text[length] == ' ' && text[length + 1] == '-') {
        length += 1 + strcspn(text + length + 1, " \n");
    }
    return (int)length;
}

/* Prints words from `column` on, starting each further line at `indent`. */
static void print_wrapped(FILE *stream, const char *text, int column, int indent)
{
    while (*text != '\0') {
        const int length = unbroken_length(text);
        if (column > indent && column + 1 + length > HELP_WIDTH) {
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        }
        column += fprintf(stream, "%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') {
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        }
        text += *text != '\0' ? 1 : 0;
    }
    fputc('\n', stream);
}

static void print_flag(FILE *stream, const gb_flag *flag)
{
    int column = flag->letter != '\0' ? fprintf(stream, "  -%c, --%s", flag->letter, flag->name)
                                      : fprintf(stream, "  --%s", flag->name);
    if (flag->value != NULL) {
        column += fprintf(stream, " %s", flag->value);
    }
    if (column + 2 > HELP_INDENT) {
        fputc('\n', stream);
        column = 0;
    }
    fprintf(stream, "%*s", HELP_INDENT - column, "");
    print_wrapped(stream, flag->help, HELP_INDENT, HELP_INDENT);
}

static void print_usage(const gb_command *command, FILE *stream)
{
    g_autoptr(GPtrArray) forms = gb_strings_new();
    gb_strings_split(forms, command->usage != NULL ? command->usage : "[OPTIONS]", "\n");
    for (guint i = 0; i < forms->len; i++) {
        fprintf(stream, "%s gridbench %s %s\n", i == 0 ? "Usage:" : "      ", command->name,
                (char *)forms->pdata[i]);
    }
}

void gb_command_print_help(const gb_command *command, FILE *stream)
{
    print_usage(command, stream);
    if (command->description != NULL) {
        fputc('\n', stream);
        print_wrapped(stream, command->description, 0, 0);
    }
    fputs("\nOptions:\n", stream);
    for (const gb_flag *flag = command->flags; flag != NULL && flag->name != NULL; flag++) {
        if (flag->help != NULL) {
            print_flag(stream, flag);
        }
    }
    print_flag(stream, &help_flag);
    for (const gb_example *example = command->examples; example != NULL && example->command != NULL;
         example++) {
        fprintf(stream, "%s  # %s\n  %s\n", example == command->examples ? "\nExamples:\n" : "",
                example->purpose, example->command);
    }
}

/* popt returns 1 for --help, and i + 2 for flag i. Every value is taken as a string, since popt
 * would read 010 as octal. */
static GArray *make_popt_table(const gb_flag *flags)
{
    GArray *table = g_array_new(TRUE, FALSE, sizeof(struct poptOption));
    for (const gb_flag *flag = &help_flag; flag != NULL && flag->name != NULL;
         flag = table->len == 1 ? flags : flag + 1) {
        const struct poptOption option = {
            .longName = flag->name,
            .shortName = flag->letter,
            .argInfo = flag->value != NULL ? POPT_ARG_STRING : POPT_ARG_NONE,
            .val = (int)table->len + 1,
        };
        g_array_append_val(table, option);
    }
    return table;
}

/* If either of two variables is set as popt begins, it takes every word after the first operand for
 * an operand. They are hidden only for that moment, so that other programs still get them. */
static poptContext open_popt(int argc, char **argv, const GArray *table)
{
    static const char *const variables[] = {"POSIXLY_CORRECT", "POSIX_ME_HARDER"};
    char *values[G_N_ELEMENTS(variables)];
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        values[i] = g_strdup(g_getenv(variables[i]));
        g_unsetenv(variables[i]);
    }
    poptContext context = poptGetContext(NULL, argc, (const char **)argv, (const void *)table->data,
                                         POPT_CONTEXT_NO_EXEC);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        if (values[i] != NULL) {
            g_setenv(variables[i], values[i], TRUE);
        }
        g_free(values[i]);
    }
    return context;
}

static gb_status refuse_flag(const gb_command *command, const char *word, int code, gb_error *error)
{
    if (code != POPT_ERROR_BADOPT) {
        return GB_FAIL(error, GB_INVALID, "%s %s; see 'gridbench %s --help'", word,
                       code == POPT_ERROR_NOARG ? "needs a value" : "takes no value",
                       command->name);
    }
    g_autoptr(GPtrArray) names = gb_strings_new();
    for (const gb_flag *flag = command->flags; flag != NULL && flag->name != NULL; flag++) {
        if (flag->help != NULL) {
            gb_strings_add(names, "--%s", flag->name);
        }
    }
    gb_strings_add(names, "--help");
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    return gb_refuse_unknown("flag", name, names, error);
}

static gb_status read_words(const gb_command *command, int argc, char **argv,
                            gb_arguments *arguments, bool *wants_help, gb_error *error)
{
    g_autoptr(GArray) table = make_popt_table(command->flags);
    poptContext context = open_popt(argc - 1, argv + 1, table);
    gb_status status = GB_OK;
    for (int code = poptGetNextOpt(context); code != -1 && status == GB_OK;
         code = poptGetNextOpt(context)) {
        if (code < 0) {
            status = refuse_flag(command, poptBadOption(context, 0), code, error);
        } else if (code == 1) {
            *wants_help = true;
        } else {
            char *value = poptGetOptArg(context);
            const gb_flag *flag = &command->flags[code - 2];
            status =
                gb_arguments_add(arguments, flag->name, flag->value != NULL ? value : NULL, error);
            free(value);
        }
    }
    for (const char *word = poptGetArg(context); word != NULL; word = poptGetArg(context)) {
        gb_strings_add(arguments->operands, "%s", word);
    }
    poptFreeContext(context);
    return status;
}

static gb_status check_operands(const gb_command *command, const GPtrArray *operands,
                                gb_error *error)
{
    if (operands->len < (guint)command->least_operands) {
        return GB_FAIL(error, GB_INVALID, "%s needs more arguments; see 'gridbench %s --help'",
                       command->name, command->name);
    }
    if (command->most_operands >= 0 && operands->len > (guint)command->most_operands) {
        return GB_FAIL(error, GB_INVALID,
                       "unexpected argument '%s'; a value needs its flag before it, and a list "
                       "has commas and no spaces; see 'gridbench %s --help'",
                       (char *)operands->pdata[command->most_operands], command->name);
    }
    return GB_OK;
}

int gb_command_main(const gb_command *command, int argc, char **argv)
{
    g_autoptr(gb_arguments) arguments = gb_arguments_new(command->flags);
    gb_error error = {0};
    bool wants_help = false;
    const gb_status status = read_words(command, argc, argv, arguments, &wants_help, &error);
    if (wants_help) {
        gb_command_print_help(command, stdout);
        return GB_EXIT_DONE;
    }
    if (status == GB_OK && check_operands(command, arguments->operands, &error) != GB_OK) {
        gb_report_error(&error);
        print_usage(command, stderr);
        return GB_EXIT_USAGE;
    }
    if (status != GB_OK || gb_arguments_check(arguments, &error) != GB_OK) {
        return gb_report_error(&error);
    }
    return command->run(arguments, argv);
}

/* What `check` prints about a kernel. */
#include "bench/cli/check_print.h"

#include <inttypes.h>

#include "bench/check/explain.h"
#include "bench/support/messages.h"
#include "bench/support/parse.h"
#include "bench/support/strings.h"

enum { MOST_CELLS_IN_A_COMMAND = 400, WRONG_LENGTHS_SHOWN = 3 };

static void print_name(const gb_named_check *named, const char *verdict)
{
    g_autofree char *spec = gb_kernel_choice_name(named->choice);
    printf("%-16s %-8s ", spec, verdict);
}

void gb_print_skipped(const gb_named_check *named, const char *reason)
{
    print_name(named, "skipped");
    puts(reason);
}

static void append_flag(GString *command, const char *name, const char *value)
{
    g_string_append_printf(command, "%s--%s", command->len > 0 ? " " : "", name);
    gb_append_shell_word(command, value);
}

/* Appends those of some flags, as "walls unknown", that the user gave. */
static void repeat_flags(GString *command, const gb_named_check *named, const char *names)
{
    g_auto(GStrv) flags = g_strsplit(names, " ", -1);
    for (char **name = flags; *name != NULL; name++) {
        const GPtrArray *values = gb_arguments_values(named->arguments, *name);
        for (guint i = 0; i < values->len; i++) {
            append_flag(command, *name, values->pdata[i]);
        }
    }
}

static void append_kernel_flags(GString *command, const gb_named_check *named)
{
    g_autofree char *spec = gb_kernel_choice_name(named->choice);
    append_flag(command, "kernel", spec);
    if (named->choice->entry->named_file != NULL) {
        append_flag(command, "plugin", named->choice->entry->named_file);
        repeat_flags(command, named, "plugin-flags");
    }
    repeat_flags(command, named, "max-memory");
}

static void append_grid_flags(GString *command, const gb_named_check *named)
{
    if (named->grid_path != NULL) {
        append_flag(command, "grid", named->grid_path);
        repeat_flags(command, named, "walls unknown");
    }
}

/* What to report for the cases' `index`th thread count; 0 if no search had it. Within OpenMP's
 * limit it is that count, which the kernel was given even if it chose fewer for a small grid. */
static int32_t threads_tried(const gb_check *check, const gb_check_result *result, int32_t index)
{
    const char *variable = NULL;
    const int32_t asked = check->cases.threads[index];
    const int32_t used = result->threads_used[index];
    return used > 0 && asked <= gb_check_thread_limit(&variable) ? asked : used;
}

bool gb_warn_of_thread_limit(const gb_check *check, const gb_check_result *result)
{
    g_autoptr(GString) missed = g_string_new(NULL);
    for (int32_t i = 0; i < check->cases.thread_count; i++) {
        const int32_t tried = threads_tried(check, result, i);
        if (tried > 0 && tried < check->cases.threads[i]) {
            g_string_append_printf(missed, "%s%d", missed->len > 0 ? "," : "",
                                   check->cases.threads[i]);
        }
    }
    if (missed->len > 0) {
        const char *variable = NULL;
        const int32_t limit = gb_check_thread_limit(&variable);
        gb_warn(
            "%s keeps OpenMP to %d thread%s, so %s threads were not tried; unset it to try them",
            variable, limit, gb_plural((size_t)limit), missed->str);
    }
    return missed->len > 0;
}

static void print_thread_counts(const gb_check *check, const gb_check_result *result)
{
    const char *separator = "; threads ";
    for (int32_t i = 0; i < check->cases.thread_count; i++) {
        const int32_t tried = threads_tried(check, result, i);
        bool is_new = tried > 0;
        for (int32_t k = 0; k < i; k++) {
            is_new &= threads_tried(check, result, k) != tried;
        }
        if (is_new) {
            printf("%s%d", separator, tried);
            separator = ",";
        }
    }
}

void gb_print_numbered_pass(const gb_named_check *named, const gb_numbered_result *result)
{
    const int problems = __builtin_popcount(result->check.problems);
    print_name(named, "ok");
    printf("%s searches in %s cases of %d problem%s;", gb_format_count(result->check.searches).text,
           gb_format_count(result->passed).text, problems, gb_plural((size_t)problems));
    for (gb_isa isa = GB_ISA_SCALAR; isa < GB_ISA_COUNT; isa++) {
        if ((result->check.isas & GB_BIT(isa)) != 0) {
            printf(" %s", gb_isa_name(isa));
        }
    }
    if (named->check.kernel->threaded) {
        print_thread_counts(&named->check, &result->check);
    }
    if (result->declined > 0) {
        printf("; it declined %s more", gb_format_count(result->declined).text);
    }
    putchar('\n');
}

void gb_print_numbered_failure(const gb_named_check *named, const gb_numbered_result *result,
                               const gb_grid *grid)
{
    print_name(named, "FAILED");
    printf("%s on case %" PRId64 ", a grid of %" PRId64 "x%" PRId64 ": %s\n",
           gb_outcome_names[result->check.outcome], result->number, grid->rows, grid->cols,
           result->check.error.message);
}

static void print_rerun_command(const gb_named_check *named, int64_t number, bool alone)
{
    g_autoptr(GString) command = g_string_new("  gridbench check");
    append_kernel_flags(command, named);
    append_grid_flags(command, named);
    const char *endpoints = gb_arguments_value(named->arguments, "endpoints");
    if (endpoints != NULL && gb_is_word(endpoints, "random")) {
        append_flag(command, "endpoints", "random"); /* or a scenario might be used instead */
    }
    repeat_flags(command, named, alone ? "" : "problem query isa threads");
    fputs(command->str, stdout);
    if (alone) {
        const gb_setup setup = gb_cases_combination(&named->check.cases, number - 1);
        gb_explain_flags(stdout, &setup);
    }
    if (gb_arguments_given(named->arguments, "timeout")) {
        printf(" --timeout %.15g", gb_arguments_number(named->arguments, "timeout"));
    }
    printf(" --seed %" PRIu64 " --%s %" PRId64 "\n", named->check.cases.seed,
           alone ? "only" : "cases", number);
}

void gb_print_shrunk_case(const gb_named_check *named, const gb_numbered_result *result,
                          const gb_check_case *shrunk, bool alone)
{
    fputs(alone ? "\nShrunk to "
                : "\nThe case passes in a new process. Look for a race, memory that "
                  "is never initialised, or state\nthat outlives release. It was ",
          stdout);
    gb_explain_case(stdout, shrunk, result->check.search);
    printf("%sreason:   %s\n\nTo reproduce it:\n", result->check.answers,
           result->check.error.message);
    print_rerun_command(named, result->number, alone);
    if (alone && shrunk->search_count == 1 &&
        gb_grid_cells(&shrunk->grid) <= MOST_CELLS_IN_A_COMMAND) {
        g_autoptr(GString) flags = g_string_new(NULL);
        append_kernel_flags(flags, named);
        fputs("To run the small grid alone:\n  ", stdout);
        gb_explain_solve_command(stdout, shrunk, flags->str);
        putchar('\n');
    }
    putchar('\n');
}

void gb_print_scenario_pass(const gb_named_check *named, const gb_scenario_check *scenario,
                            const gb_scenario_result *result)
{
    print_name(named, "ok");
    printf("%zu agree, %zu %s, %zu have a blocked endpoint", result->answered - result->differed,
           result->differed, named->check.kernel->exact ? "disagree" : "differ (it is inexact)",
           scenario->blocked);
    if (scenario->off_map > 0) {
        printf(", %zu are off the map", scenario->off_map);
    }
    if (result->declined > 0) {
        printf("; it declined %s search%s: %s", gb_format_count(result->declined).text,
               result->declined == 1 ? "" : "es", result->decline_reason.message);
    }
    putchar('\n');
}

void gb_print_scenario_failure(const gb_named_check *named, const char *path,
                               const gb_scenario_check *scenario, const gb_scenario_result *result)
{
    const gb_scenario_query *query = &scenario->scenario.queries[result->query];
    g_autoptr(GString) command = g_string_new("  gridbench solve");
    append_grid_flags(command, named);
    append_kernel_flags(command, named);
    print_name(named, "FAILED");
    printf("on line %" PRId64 " of %s: %s\nTo run that query alone:\n%s", query->line, path,
           result->check.error.message, command->str);
    gb_explain_flags(stdout, &result->setup);
    printf(" --from %" PRId64 ",%" PRId64 " --to %" PRId64 ",%" PRId64 "\n", query->source.row,
           query->source.col, query->target.row, query->target.col);
}

void gb_print_wrong_lengths(const gb_scenario_check *scenario)
{
    size_t count = 0;
    for (size_t i = 0; i < scenario->scenario.count; i++) {
        const gb_scenario_query *query = &scenario->scenario.queries[i];
        const gb_known_length *known = &scenario->known[i];
        if (known->basis == GB_LENGTH_VERIFIED && !gb_scenario_agrees(query, known->distance) &&
            count++ < WRONG_LENGTHS_SHOWN) {
            printf("  line %" PRId64 ": the file has %.8g, and the verified length is %s\n",
                   query->line, query->length, gb_format_distance(GB_OCTILE, known->distance).text);
        }
    }
    if (count > 0) {
        printf("  %zu published length%s with the verifier too: that is the file's doing, and no "
               "kernel's\n",
               count, count == 1 ? " disagrees" : "s disagree");
    }
}

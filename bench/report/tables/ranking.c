/* Printing a run's ranking, in full or in brief, and the warning that goes with it. */
#include "bench/report/tables/ranking.h"

#include <inttypes.h>

#include "bench/analysis/noise.h"
#include "bench/report/labels.h"
#include "bench/report/tables/cells.h"
#include "bench/report/tables/exports.h"
#include "bench/report/tables/tabulate.h"
#include "bench/support/messages.h"
#include "bench/support/strings.h"

enum {
    FEW_CASES = 3,  /* up to this many, the brief ranking shows every case */
    FEW_SERIES = 8, /* up to this many, it shows one case of each series; beyond, only means */
    FEW_LINES = 24  /* up to this many series, the means come with a line for each */
};

static const char legend[] =
    "Times are medians for one search, with 95% intervals; = marks kernels that cannot be told "
    "apart; +search is prepare plus one search.";

static void print_means(const GArray *rankings, bool only_maps, gb_table_format format, FILE *out)
{
    for (guint i = 0; i < rankings->len; i++) {
        const gb_mean_ranking *ranking = &g_array_index(rankings, gb_mean_ranking, i);
        if (ranking->maps || !only_maps) {
            gb_table_print(gb_tabulate_means(ranking), format, out);
        }
    }
}

/* The largest case that has a winner, by preference one that has its baseline too. */
static const gb_case *leading_case(const gb_series *series)
{
    const gb_case *leading = &series->cases[0];
    int best = 0;
    for (size_t i = 0; i < series->case_count; i++) {
        const gb_case *candidate = &series->cases[i];
        const int merit = candidate->winner == NULL ? 0 : candidate->baseline == NULL ? 1 : 2;
        if (merit >= best) {
            best = merit;
            leading = candidate;
        }
    }
    return leading;
}

static GPtrArray *find_leading_cases(const gb_summary *summary)
{
    /* Series without a winner are left out, unless there are no others. */
    bool some_winner = false;
    for (size_t i = 0; i < summary->case_count; i++) {
        some_winner |= summary->cases[i].winner != NULL;
    }
    GPtrArray *cases = g_ptr_array_new();
    for (size_t i = 0; i < summary->series_count; i++) {
        const gb_case *leading = leading_case(&summary->series[i]);
        if (leading->winner != NULL || !some_winner) {
            g_ptr_array_add(cases, (gb_case *)leading);
        }
    }
    return cases;
}

/* Among many cases, one that counts toward a mean gets no line of its own. */
static void print_winners(const GPtrArray *cases, const GArray *rankings, FILE *out)
{
    gb_table *table =
        gb_table_new(g_strdup("The fastest kernel on each grid, at its largest size"));
    for (guint i = 0; i < cases->len; i++) {
        const gb_case *within = cases->pdata[i];
        if (cases->len <= FEW_LINES ||
            (within->winner != NULL && gb_mean_ranking_of(rankings, within) == NULL)) {
            gb_table_add_row(table);
            gb_show_winner(table, within);
            gb_table_take(table, "case", gb_case_label(within));
        }
    }
    gb_table_print(table, GB_TABLE_TEXT, out);
}

/* A map's slowest queries and published lengths are part of its answer. */
static void print_case_in_brief(const gb_summary *summary, const gb_case *within, FILE *out)
{
    gb_table_print(gb_tabulate_case(within), GB_TABLE_TEXT, out);
    if (summary->case_count == 1 || gb_case_is_file(within)) {
        gb_table_print(gb_tabulate_case_details(within), GB_TABLE_TEXT, out);
    }
}

char *gb_describe_failures(const gb_summary *summary)
{
    GString *text = g_string_new(NULL);
    for (gb_outcome outcome = GB_OUTCOME_OK + 1; outcome < GB_OUTCOME_COUNT; outcome++) {
        if (summary->outcome_counts[outcome] > 0) {
            g_string_append_printf(text, "%s%zu %s", text->len > 0 ? ", " : "",
                                   summary->outcome_counts[outcome], gb_outcome_names[outcome]);
        }
    }
    return g_string_free(text, FALSE);
}

static void print_totals(const gb_summary *summary, const char *folder, FILE *out)
{
    g_autofree char *failures = gb_describe_failures(summary);
    g_autofree char *totals =
        g_strdup_printf("%s %zu case%s; rows: %zu ok%s%s.", legend, summary->case_count,
                        gb_plural(summary->case_count), summary->outcome_counts[GB_OUTCOME_OK],
                        failures[0] != '\0' ? ", " : "", failures);
    gb_write_paragraph(totals, GB_TABLE_TEXT, out);
    if (summary->case_count > 1) {
        g_autoptr(GString) line =
            g_string_new("All cases, with memory, thread gains and growth: gridbench compare");
        gb_append_shell_word(line, folder);
        gb_write_plain_text(line->str, out);
        fputc('\n', out);
    }
}

gb_status gb_print_brief_ranking(const gb_summary *summary, const char *folder, FILE *out,
                                 gb_error *error)
{
    g_autoptr(GArray) rankings = gb_find_mean_rankings(summary);
    g_autoptr(GPtrArray) leading = find_leading_cases(summary);
    if (summary->case_count <= FEW_CASES) {
        for (size_t i = 0; i < summary->case_count; i++) {
            print_case_in_brief(summary, &summary->cases[i], out);
        }
    } else if (leading->len <= FEW_SERIES) {
        for (guint i = 0; i < leading->len; i++) {
            print_case_in_brief(summary, leading->pdata[i], out);
        }
    } else {
        print_winners(leading, rankings, out);
    }
    print_means(rankings, leading->len <= FEW_SERIES, GB_TABLE_TEXT, out);
    gb_table_print(gb_tabulate_failures_in_brief(summary), GB_TABLE_TEXT, out);
    print_totals(summary, folder, out);
    return gb_finish_output(out, error);
}

static void print_series(const gb_series *series, gb_table_format format, FILE *out)
{
    for (size_t i = 0; i < series->case_count; i++) {
        gb_table_print(gb_tabulate_case(&series->cases[i]), format, out);
        gb_table_print(gb_tabulate_case_details(&series->cases[i]), format, out);
        gb_table_print(gb_tabulate_failures(&series->cases[i], 1, false), format, out);
    }
    if (series->case_count > 1) {
        gb_table_print(gb_tabulate_winners(series), format, out);
        gb_table_print(gb_tabulate_growths(series), format, out);
        gb_table_print(gb_tabulate_crossings(series), format, out);
    }
}

gb_status gb_print_ranking(const gb_summary *summary, gb_table_format format, FILE *out,
                           gb_error *error)
{
    if (format == GB_TABLE_JSON) {
        gb_write_json(gb_summary_to_json(summary), out);
    } else if (format == GB_TABLE_CSV) {
        gb_table_print(gb_tabulate_summary(summary), format, out);
    } else {
        for (size_t i = 0; i < summary->series_count; i++) {
            print_series(&summary->series[i], format, out);
        }
        g_autoptr(GArray) rankings = gb_find_mean_rankings(summary);
        print_means(rankings, false, format, out);
        gb_write_paragraph(legend, format, out);
    }
    return gb_finish_output(out, error);
}

/* The cause, and a remedy. */
static char *explain_noise(gb_noise_cause cause, const gb_run_info *run)
{
    switch (cause) {
    case GB_NOISE_TOO_MANY_THREADS:
        return g_strdup_printf("It had more threads than the %" PRId32 " cores; lower --threads",
                               run->cores);
    case GB_NOISE_BUSY_MACHINE:
        return g_strdup_printf("The machine was busy (a load of %.1f on %" PRId32
                               " cores); stop other programs",
                               run->load, run->cores);
    case GB_NOISE_CHANGING_SPEED:
        return g_strdup("A fixed yardstick varied too, so the machine's speed changed; use a "
                        "quieter machine with a fixed clock");
    case GB_NOISE_WAITING_THREADS:
        return g_strdup("Threads wait for whichever of them is disturbed; try --bind");
    case GB_NOISE_SHORT_SEARCH:
        return g_strdup("So short a search depends on where its memory lies; use more cells");
    case GB_NOISE_OTHER_WORK:
        break;
    }
    return g_strdup("Other work probably shared the cores or their caches; stop it");
}

char *gb_noise_warning(const gb_summary *summary, const gb_run_info *run)
{
    const gb_noise noise = gb_find_noise(summary, run);
    GString *text = g_string_new(NULL);
    if (noise.worst != NULL) {
        g_autofree char *row = gb_row_label(noise.worst);
        g_autofree char *within = gb_case_label(noise.worst->within);
        g_autofree char *advice = explain_noise(noise.cause, run);
        g_string_printf(text,
                        "%zu of %zu rows are noisy. The worst, with an interval %.0f%% wide, is %s "
                        "on %s. %s, or raise --rounds.",
                        noise.noisy_rows, noise.timed_rows, 100 * noise.width, row, within, advice);
    }
    if (noise.rows_with_few_rounds > 0) {
        g_string_append_printf(text,
                               "%s%zu of %zu rows have under %d rounds, too few for an interval or "
                               "a tie; finish the sweep, or use --rounds %d or more.",
                               text->len > 0 ? " " : "", noise.rows_with_few_rounds,
                               noise.timed_rows, GB_MIN_ROUNDS, GB_MIN_ROUNDS);
    }
    return g_string_free(text, text->len == 0);
}

void gb_warn_of_noise(const gb_summary *summary, const gb_run_info *run)
{
    g_autofree char *warning = gb_noise_warning(summary, run);
    if (warning != NULL) {
        gb_warn("%s", warning);
    }
}

/* The sections of a report: the answer, the plots, the grids, the tables, the failures, and how it
 * was all measured. */
#include "bench/report/pages/page.h"

#include "bench/report/labels.h"
#include "bench/report/pages/findings.h"
#include "bench/report/tables/ranking.h"
#include "bench/report/tables/tabulate.h"

typedef struct writer {
    const gb_page *page;
    const gb_document_format *format;
    FILE *out;
} writer;

static void write_marked_up(const writer *to, gb_markup markup, const char *text)
{
    fputs(markup.before, to->out);
    to->format->text(text, to->out);
    fputs(markup.after, to->out);
}

G_GNUC_PRINTF(2, 3) static void write_paragraph(const writer *to, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_marked_up(to, to->format->paragraph, text);
}

/* Frees the table. */
static void write_table(const writer *to, gb_table *table)
{
    if (table->rows->len > 0) {
        to->format->table(to->out, table);
    }
    gb_table_free(table);
}

/* Calls `write` for each folder, under its name if there are several. */
static void write_section(const writer *to, const char *heading,
                          void (*write)(const writer *, const gb_report_folder *))
{
    const gb_report_data *data = to->page->data;
    write_marked_up(to, to->format->heading, heading);
    for (size_t i = 0; i < data->folder_count; i++) {
        if (data->folder_count > 1) {
            write_paragraph(to, "In %s:", data->folders[i].name);
        }
        write(to, &data->folders[i]);
    }
}

static void write_counts(const writer *to, const gb_summary *summary)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *failures = gb_describe_failures(summary);
    g_string_printf(text, "Rows with a verified answer, and so a time: %zu of %zu.",
                    summary->outcome_counts[GB_OUTCOME_OK], summary->row_count);
    if (failures[0] != '\0') {
        g_string_append_printf(text, " The rest have none: %s.", failures);
    }
    g_string_append(text, " A time is the median for one search, and a range in brackets is a 95% "
                          "interval.");
    if (to->page->data->narrowed_to[0] != '\0') {
        g_string_append_printf(text, " This report is narrowed to %s.",
                               to->page->data->narrowed_to);
    }
    write_marked_up(to, to->format->paragraph, text->str);
}

static void write_answer(const writer *to, const gb_report_folder *folder)
{
    g_autoptr(GPtrArray) findings = gb_state_findings(folder);
    fputs(to->format->list.before, to->out);
    for (guint i = 0; i < findings->len; i++) {
        write_marked_up(to, to->format->list_item, findings->pdata[i]);
    }
    fputs(to->format->list.after, to->out);
    write_counts(to, &folder->summary);
    g_autofree char *warning = gb_noise_warning(&folder->summary, &folder->results.run);
    if (warning != NULL) {
        write_paragraph(to, "Warning: %s", warning);
    }
}

static void write_plots_of_kind(const writer *to, const gb_plot_kind *kind)
{
    write_marked_up(to, to->format->paragraph, kind->caption);
    for (guint i = 0; i < to->page->figures->len; i++) {
        const gb_figure *figure = to->page->figures->pdata[i];
        if (figure->kind == kind) {
            g_autofree char *name = g_strdup_printf("%s.svg", figure->stem);
            g_autofree char *text = g_strdup_printf("%s: %s", kind->heading, figure->subject);
            fputs(to->format->plot.before, to->out);
            to->format->image(to->out, &(gb_page_image){to->page->plots->temporary, name, text});
            fputs(to->format->plot.after, to->out);
        }
    }
}

static void write_plots(const writer *to)
{
#define HEADING(id, heading) heading,
    static const char *const headings[GB_SECTION_COUNT] = {GB_PLOT_SECTIONS(HEADING)};
    if (!to->page->plots->drawn) {
        write_paragraph(to, "The plots are missing, as gnuplot was not found. Install it, and run "
                            "gridbench plot on this folder.");
        return;
    }
    for (gb_section section = 0; section < GB_SECTION_COUNT; section++) {
        g_autoptr(GHashTable) written = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < to->page->figures->len; i++) {
            const gb_plot_kind *kind = ((const gb_figure *)to->page->figures->pdata[i])->kind;
            if (kind->section == section && g_hash_table_add(written, (gb_plot_kind *)kind)) {
                if (g_hash_table_size(written) == 1) {
                    write_marked_up(to, to->format->heading, headings[section]);
                }
                write_plots_of_kind(to, kind);
            }
        }
    }
    if (to->page->left_out > 0) {
        write_paragraph(to,
                        "Plots left out, as others here are much like them: %zu. gridbench plot "
                        "--all draws them too.",
                        to->page->left_out);
    }
}

static void write_grids(const writer *to)
{
    const GPtrArray *grids = to->page->grids;
    gb_page_image *images = g_new(gb_page_image, grids->len);
    for (guint i = 0; i < grids->len; i++) {
        const gb_case *within = grids->pdata[i];
        images[i] =
            (gb_page_image){to->page->plots->temporary, g_strdup_printf(GB_THUMBNAIL_FILE, i + 1),
                            g_strdup_printf("%s, %s, %.0f%% walls", within->grid.name,
                                            gb_size_label(within).text, 100 * within->grid.walls)};
    }
    write_marked_up(to, to->format->heading, "The grids");
    to->format->thumbnails(to->out, images, grids->len);
    for (guint i = 0; i < grids->len; i++) {
        g_free(images[i].name);
        g_free(images[i].description);
    }
    g_free(images);
}

static void write_series(const writer *to, const gb_series *series, bool every_case)
{
    const bool one_size = series->case_count == 1;
    g_autofree char *label = (one_size ? gb_case_label : gb_series_label)(series->cases);
    fprintf(to->out, "%s<summary>", to->format->fold.before);
    gb_write_html_text(label, to->out);
    fputs("</summary>\n", to->out);
    if (!one_size) {
        write_table(to, gb_tabulate_winners(series));
        write_table(to, gb_tabulate_growths(series));
        write_table(to, gb_tabulate_crossings(series));
    }
    for (size_t i = every_case ? 0 : series->case_count - 1; i < series->case_count; i++) {
        write_table(to, gb_tabulate_case(&series->cases[i]));
        write_table(to, gb_tabulate_case_details(&series->cases[i]));
    }
    fputs(to->format->fold.after, to->out);
}

static void write_tables(const writer *to, const gb_report_folder *folder)
{
    const gb_summary *summary = &folder->summary;
    const GArray *rankings = folder->mean_rankings;
    const bool every_case = summary->case_count <= to->format->most_case_tables;
    for (guint i = 0; i < rankings->len; i++) {
        write_table(to, gb_tabulate_means(&g_array_index(rankings, gb_mean_ranking, i)));
    }
    for (size_t i = 0; i < summary->series_count && i < to->format->most_case_tables; i++) {
        write_series(to, &summary->series[i], every_case);
    }
    if (!every_case) {
        write_paragraph(to, "These are some of the cases; report.html has them all.");
    }
}

static void write_failures(const writer *to, const gb_report_folder *folder)
{
    gb_table *table = gb_tabulate_failures(folder->summary.cases, folder->summary.case_count, true);
    if (table->rows->len == 0) {
        write_paragraph(to, "None: every row was verified and timed.");
    }
    write_table(to, table);
}

static void write_machine(const writer *to, const gb_report_folder *folder)
{
    write_table(to, gb_tabulate_machines(&folder->results));
}

static void write_commands(const writer *to, const gb_report_folder *folder)
{
    g_autoptr(GPtrArray) commands = gb_list_commands(&folder->results.run);
    for (guint i = 0; i < commands->len; i++) {
        to->format->command(to->out, commands->pdata[i]);
    }
    if (commands->len == 0) {
        write_paragraph(to, "The command is not known, as the folder has no run.json.");
    }
}

gb_status gb_page_write(const gb_page *page, const gb_document_format *format, FILE *out,
                        gb_error *error)
{
    g_autoptr(GString) title = g_string_new(NULL);
    for (size_t i = 0; i < page->data->folder_count; i++) {
        const gb_report_folder *folder = &page->data->folders[i];
        const char *preset = page->data->folder_count == 1 ? folder->results.run.title : "";
        g_string_append_printf(title, "%s%s", i == 0 ? "gridbench: " : " and ",
                               preset[0] != '\0' ? preset : folder->name);
    }
    if (format->begin(out, title->str, error) != GB_OK) {
        return GB_SYSTEM;
    }
    const writer to = {page, format, out};
    write_section(&to, "The answer", write_answer);
    write_plots(&to);
    if (page->grids->len > 0) {
        write_grids(&to);
    }
    write_section(&to, "Tables", write_tables);
    write_section(&to, "Failures", write_failures);
    write_section(&to, "The machine", write_machine);
    write_section(&to, "To reproduce", write_commands);
    return format->end != NULL ? format->end(out, error) : GB_OK;
}

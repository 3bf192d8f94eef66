/* report.md: GitHub's Markdown, with links to the pictures in plots/. */
#include "bench/report/pages/document.h"
#include "bench/report/plots/plot_folder.h"

enum { MOST_CASE_TABLES = 24, THUMBNAILS_PER_ROW = 4 };

static void write_line(FILE *out, const char *prefix, const char *text, const char *suffix)
{
    fputs(prefix, out);
    gb_write_markdown_text(text, out);
    fputs(suffix, out);
}

static gb_status begin_page(FILE *out, const char *title, gb_error *error)
{
    (void)error;
    write_line(out, "# ", title, "\n");
    return GB_OK;
}

/* A fence is closed only by a line of backticks, and this block has a single line. */
static void write_command(FILE *out, const char *text)
{
    fputs("\n```sh\n", out);
    fputs(text[0] == '`' || text[0] == ' ' ? "    " : "", out);
    for (; *text != '\0'; text++) {
        fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    }
    fputs("\n```\n", out);
}

static void write_table(FILE *out, const gb_table *table)
{
    fputc('\n', out);
    gb_table_write(table, GB_TABLE_MARKDOWN, out);
}

static void write_image(FILE *out, const gb_page_image *image)
{
    write_line(out, "![", image->description, "](" GB_PLOTS_FOLDER "/");
    fprintf(out, "%s)", image->name);
}

static void write_thumbnails(FILE *out, const gb_page_image *images, size_t count)
{
    for (size_t first = 0; first < count; first += THUMBNAILS_PER_ROW) {
        const size_t end = MIN(first + THUMBNAILS_PER_ROW, count);
        fputs("\n|", out);
        for (size_t i = first; i < end; i++) {
            write_line(out, " ", images[i].description, " |");
        }
        fputs("\n|", out);
        for (size_t i = first; i < end; i++) {
            fputs(":-:|", out);
        }
        fputs("\n|", out);
        for (size_t i = first; i < end; i++) {
            write_image(out, &images[i]);
            fputc('|', out);
        }
        fputc('\n', out);
    }
}

const gb_document_format gb_markdown_format = {.file_name = "report.md",
                                               .most_case_tables = MOST_CASE_TABLES,
                                               .begin = begin_page,
                                               .text = gb_write_markdown_text,
                                               .heading = {"\n## ", "\n"},
                                               .paragraph = {"\n", "\n"},
                                               .list = {"\n", ""},
                                               .list_item = {"- ", "\n"},
                                               .command = write_command,
                                               .table = write_table,
                                               .fold = {"\n<details>", "\n</details>\n"},
                                               .plot = {"\n", "\n"},
                                               .image = write_image,
                                               .thumbnails = write_thumbnails};

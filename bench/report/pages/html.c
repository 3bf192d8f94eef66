/* report.html: one file that holds its pictures, and copies of report.css and report.js. */
#include <math.h>
#include <string.h>

#include "bench/report/pages/document.h"
#include "bench/support/files.h"
#include "bench/support/resources.h"

enum { LONG_CELL = 48 };

void gb_write_html_text(const char *text, FILE *out)
{
    for (; *text != '\0'; text++) {
        if (strchr("<>&\"'`", *text) != NULL) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
        }
    }
}

static void write_element(FILE *out, const char *tag, const char *text)
{
    fprintf(out, "<%s>", tag);
    gb_write_html_text(text, out);
    fprintf(out, "</%s>\n", tag);
}

/* Copies one of our own files into an element. */
static gb_status write_resource(FILE *out, const char *tag, const char *name, gb_error *error)
{
    g_autofree char *text = NULL;
    const gb_status status = gb_resource_read(GB_RESOURCE_PAGES, name, &text, error);
    if (status == GB_OK) {
        fprintf(out, "<%s>\n%s</%s>\n", tag, text, tag);
    }
    return status;
}

static gb_status begin_page(FILE *out, const char *title, gb_error *error)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n",
          out);
    write_element(out, "title", title);
    const gb_status status = write_resource(out, "style", "report.css", error);
    write_element(out, "h1", title);
    fputs("<nav></nav>\n", out);
    return status;
}

static void write_command(FILE *out, const char *text)
{
    write_element(out, "pre", text);
}

/* HTML lets rows and cells go unclosed, which makes a large report a third smaller. */
static void write_table(FILE *out, const gb_table *table)
{
    if (table->title != NULL) {
        write_element(out, "h3", table->title);
    }
    fputs("<div class=\"wide\"><table><thead><tr>", out);
    for (size_t column = 0; column < table->columns->len; column++) {
        fputs(gb_table_is_numeric(table, column) ? "<th class=\"number\">" : "<th>", out);
        gb_write_html_text(table->columns->pdata[column], out);
    }
    fputs("<tbody>", out);
    for (size_t row = 0; row < table->rows->len; row++) {
        fputs("\n<tr>", out);
        for (size_t column = 0; column < table->columns->len; column++) {
            const gb_table_cell cell = gb_table_at(table, row, column);
            if (isfinite(cell.number)) {
                fprintf(out, "<td data-n=\"%.6g\">", cell.number);
            } else {
                fputs(strlen(cell.text) > LONG_CELL ? "<td class=\"long\">" : "<td>", out);
            }
            gb_write_html_text(cell.text, out);
        }
    }
    fputs("</table></div>\n", out);
}

/* As an image, an SVG keeps its ids to itself and can run nothing. Percent-encoding leaves most of
 * its text alone, so that it is smaller than base64 and compresses far better. */
static void write_image(FILE *out, const gb_page_image *image)
{
    const bool svg = g_str_has_suffix(image->name, ".svg");
    g_autofree char *path = g_build_filename(image->folder, image->name, NULL);
    g_autofree char *bytes = NULL;
    size_t length = 0;
    gb_file_read(path, &bytes, &length, NULL);
    fputs("<img alt=\"", out);
    gb_write_html_text(image->description, out);
    fprintf(out, "\" src=\"data:image/%s,", svg ? "svg+xml" : "png");
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)bytes[i];
        if (svg && (byte == '\n' || byte == '\t')) {
            fputc(' ', out);
        } else if (byte < ' ' || byte > '~' || strchr("\"#%&", byte) != NULL) {
            fprintf(out, "%%%02X", byte);
        } else {
            fputc(byte, out);
        }
    }
    fputs("\">", out);
}

static void write_thumbnails(FILE *out, const gb_page_image *images, size_t count)
{
    fputs("<div class=\"grids\">\n", out);
    for (size_t i = 0; i < count; i++) {
        fputs("<figure>", out);
        write_image(out, &images[i]);
        write_element(out, "figcaption", images[i].description);
        fputs("</figure>\n", out);
    }
    fputs("</div>\n", out);
}

static gb_status end(FILE *out, gb_error *error)
{
    const gb_status status = write_resource(out, "script", "report.js", error);
    fputs("</html>\n", out);
    return status;
}

const gb_document_format gb_html_format = {.file_name = "report.html",
                                           .most_case_tables = SIZE_MAX,
                                           .begin = begin_page,
                                           .text = gb_write_html_text,
                                           .heading = {"<h2>", "</h2>\n"},
                                           .paragraph = {"<p>", "</p>\n"},
                                           .list = {"<ul>\n", "</ul>\n"},
                                           .list_item = {"<li>", "</li>\n"},
                                           .command = write_command,
                                           .table = write_table,
                                           .fold = {"<details>", "</details>\n"},
                                           .plot = {"<div class=\"wide\">", "</div>\n"},
                                           .image = write_image,
                                           .thumbnails = write_thumbnails,
                                           .end = end};

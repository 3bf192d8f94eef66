/* The blocks that a report is made of, and the two formats that can write them. Every string that
 * is passed is plain text, which the format escapes. */
#ifndef GRIDBENCH_BENCH_REPORT_PAGES_DOCUMENT_H
#define GRIDBENCH_BENCH_REPORT_PAGES_DOCUMENT_H

#include "bench/report/tables/writers.h"

typedef struct gb_page_image {
    const char *folder; /* where it can be read now */
    char *name;         /* NAME.svg or NAME.png, as it will be called in plots/ */
    char *description;
} gb_page_image;

/* What stands before and after a text. */
typedef struct gb_markup {
    const char *before, *after;
} gb_markup;

typedef struct gb_document_format {
    const char *file_name;
    size_t most_case_tables; /* a pull request has no room for hundreds */
    gb_status (*begin)(FILE *out, const char *title, gb_error *error);
    void (*text)(const char *text, FILE *out);
    gb_markup heading, paragraph, list, list_item, plot;
    void (*command)(FILE *out, const char *text);
    void (*table)(FILE *out, const gb_table *table); /* it has rows */
    gb_markup fold; /* around a <summary> and what it hides, which is HTML in either format */
    void (*image)(FILE *out, const gb_page_image *image);
    void (*thumbnails)(FILE *out, const gb_page_image *images, size_t count);
    gb_status (*end)(FILE *out, gb_error *error); /* may be NULL */
} gb_document_format;

extern const gb_document_format gb_html_format;
extern const gb_document_format gb_markdown_format;

/* Escapes text for an element or an attribute, on one line. Markdown's folds are HTML too. */
void gb_write_html_text(const char *text, FILE *out);

#endif

/* Works out how a table is laid out: what separates its cells, and where they start.
 *
 * A line above the cells is a heading if it has a name: a word with letters that no cell could be.
 * A first row with a typing mistake also has one, and must not be skipped in silence. So a heading
 * that is shaped like the rows below it counts as a row, and reading it reports the mistake. */
#include "datasets/formats/layout.h"

#include <inttypes.h>
#include <string.h>

#include "datasets/names.h"

enum { MAX_HEADINGS = 16 };

#define ANY_SEPARATOR " \t,;"

/* What one line has in it. */
typedef struct line_profile {
    gb_tokenizer start;
    gb_word first_word;
    int64_t words, cells, numbers, names, dashes; /* empty fields are not words */
    int64_t characters;                           /* in the words */
    double last_number;
    bool starts_empty; /* its first field is empty */
    bool counts_up;    /* 0, 1, 2 or 1, 2, 3 or A, B, C */
    bool has_semicolon, has_comma;
    bool has_bare_space, has_bare_tab; /* between two words, with no comma or semicolon */
} line_profile;

static bool is_cell(const gb_legend *legend, const gb_word *word)
{
    double number;
    return gb_parse_cell_number(word->text, &number) ||
           gb_name_in(word->text, "na n/a #n/a null none") || /* refused when it is read */
           (word->length == 1 && gb_legend_text_character(legend, word->first) != GB_NOT_A_CELL);
}

/* The letters x, S and G can be cells, so x0 may be a row of two cells. They make a name only in a
 * field, which is a word that a comma or semicolon follows. */
static bool is_name(const gb_word *word, bool is_field)
{
    for (const char *byte = word->text; *byte != '\0'; byte++) {
        if (gb_is_letter((uint8_t)*byte) && (is_field || !gb_is_one_of(*byte, "xXsSgG"))) {
            return true;
        }
    }
    return false;
}

static void profile_gap(gb_tokenizer *text, const char *separators, line_profile *line)
{
    bool space = false;
    bool tab = false;
    bool punctuation = false;
    while (gb_peek(text) == ' ' || gb_is_one_of(gb_peek(text), separators)) {
        const int32_t character = gb_take(text);
        space |= character == ' ';
        tab |= character == '\t';
        punctuation |= character == ',' || character == ';';
        line->has_comma |= character == ',';
        line->has_semicolon |= character == ';';
    }
    if (line->words == 0) {
        line->starts_empty |= punctuation || tab;
    } else if (!punctuation && !gb_ends_line(gb_peek(text))) {
        line->has_bare_tab |= tab;
        line->has_bare_space |= space && !tab;
    }
}

static void profile_word(const gb_legend *legend, const gb_word *word, bool is_field,
                         line_profile *line)
{
    double number = -1;
    const bool is_number = gb_parse_cell_number(word->text, &number);
    if (word->length == 1 && gb_is_letter(word->first)) {
        number = (word->first | 0x20) - 'a' + 1;
    }
    if (line->words == 0) {
        line->first_word = *word;
        line->counts_up = number == 0 || number == 1;
    } else {
        line->counts_up &= number == line->last_number + 1;
    }
    line->last_number = number;
    line->numbers += is_number;
    line->words++;
    line->dashes += strcmp(word->text, "-") == 0;
    line->characters += word->length;
    if (is_cell(legend, word)) {
        line->cells++;
    } else {
        line->names += is_name(word, is_field);
    }
}

/* Profiles the next line that has a word. If there is no such line, `words` is 0. */
static line_profile profile_line(const gb_legend *legend, gb_tokenizer *text,
                                 const char *separators)
{
    line_profile line = {.start = *text};
    while (line.words == 0 && gb_peek(text) != GB_END) {
        line = (line_profile){.start = *text};
        profile_gap(text, separators, &line);
        while (!gb_ends_line(gb_peek(text))) {
            gb_word word;
            gb_take_word(text, separators, &word);
            if (line.words == 0 && strncmp(word.text, "```", 3) == 0) {
                break;
            }
            if (word.length > 0) {
                profile_word(legend, &word, gb_is_one_of(gb_peek(text), ",;"), &line);
            }
            line.starts_empty |= line.words == 0;
            profile_gap(text, separators, &line);
        }
        gb_skip_line(text);
    }
    return line;
}

static line_profile profile_again(const gb_legend *legend, const line_profile *line,
                                  const char *separators)
{
    gb_tokenizer text = line->start;
    return profile_line(legend, &text, separators);
}

static bool is_mostly_cells(const line_profile *line)
{
    return line->cells * 4 > line->words * 3;
}

static bool may_be_heading(const line_profile *line)
{
    return line->names > 0 && !is_mostly_cells(line);
}

/* Whether a line of one word is a number rather than a row of characters. A row would not use both
 * . and 0 for open cells, so 1.0 is always a number. 12 is one only as a cost in a spreadsheet. */
static bool is_single_number(const gb_legend *legend, const line_profile *line, bool is_spreadsheet)
{
    const char *text = line->first_word.text;
    const size_t digits = strspn(text, "0123456789");
    if (line->numbers == 0) {
        return false;
    }
    if (is_spreadsheet) {
        return text[digits] != '\0' || gb_problem_has_cell_costs(legend->problem);
    }
    return gb_name_in(text, "true false") || (digits > 0 && strncmp(text + digits, ".0", 2) == 0);
}

/* A comma is the separator only in a line that has no other. Elsewhere it is a decimal point. */
static const char *choose_separators(const gb_legend *legend, const line_profile *line,
                                     bool is_spreadsheet)
{
    if (line->has_semicolon) {
        return ";";
    }
    if (line->has_bare_space) {
        /* Runs of walls with spaces between them are a drawing, not a list. */
        const bool is_drawing = line->cells * 2 <= line->words ||
                                (line->cells < line->words && gb_legend_is_listed(legend));
        return is_drawing && !gb_is_digit(line->first_word.first) ? "" : " \t";
    }
    if (line->has_bare_tab) {
        return "\t";
    }
    return line->has_comma || is_single_number(legend, line, is_spreadsheet) ? "," : "";
}

static bool is_drawn_with_cells(const gb_word *word)
{
    int64_t marks = 0;
    for (const char *byte = word->text; *byte != '\0'; byte++) {
        marks += gb_is_one_of(*byte, ".#@01SG");
    }
    return !gb_is_letter(word->first) || marks * 2 >= (int64_t)strlen(word->text);
}

static bool is_shaped_like(const gb_legend *legend, const line_profile *heading,
                           const line_profile *row, const char *separators)
{
    if (separators[0] == '\0') {
        return legend->character_count > 0 ||
               (heading->words == 1 && (heading->characters == row->characters ||
                                        is_drawn_with_cells(&heading->first_word)));
    }
    const line_profile above = profile_again(legend, heading, separators);
    const line_profile below = profile_again(legend, row, separators);
    if (above.numbers == 0 && below.numbers == below.words) {
        return false; /* names over numbers, even if some, as in "x,y", could be cells */
    }
    return is_mostly_cells(&above) ||
           (above.words == below.words && above.cells * 2 >= above.words);
}

/* Whether the header shows that each row starts with a label: its first field is empty, or is a
 * name such as `index`. */
static bool implies_row_labels(const line_profile *header, const line_profile *row)
{
    if (header->starts_empty) {
        return !row->starts_empty && header->words + 1 == row->words;
    }
    return gb_name_in(header->first_word.text, "row index id") && header->words == row->words &&
           row->words > 1;
}

/* Column numbers, as pandas writes them, are a header only if they cannot be cells. */
static bool is_numbered_header(gb_reader *reader, const line_profile *line,
                               const line_profile *next)
{
    if (!line->counts_up || next->words == 0) {
        return false;
    }
    if (implies_row_labels(line, next) ||
        (line->words > 2 && line->words == next->words &&
         gb_legend_number(&reader->legend, line->last_number) == GB_NOT_A_CELL)) {
        return true;
    }
    if (line->words > 3) {
        gb_reader_note(reader,
                       "line %" PRId64
                       " counts up like a header, but was read as cells; delete it if it is one",
                       line->start.location.line);
    }
    return false;
}

/* Looks at the first row, and at the line above it if there is one. */
static void find_header(gb_reader *reader, const line_profile *above, const line_profile *first,
                        gb_table_layout *layout)
{
    gb_tokenizer text = first->start;
    const line_profile row = profile_line(&reader->legend, &text, layout->separators);
    const line_profile next = profile_line(&reader->legend, &text, layout->separators);
    if (is_numbered_header(reader, &row, &next)) {
        layout->first_line = next.start.location.line;
        layout->has_labels = implies_row_labels(&row, &next);
    } else if (above != NULL) {
        const line_profile header = profile_again(&reader->legend, above, layout->separators);
        layout->has_labels = implies_row_labels(&header, &row);
        if (row.dashes == row.words && next.words == row.words && next.dashes == 0 &&
            gb_is_digit(next.first_word.first)) {
            layout->first_line = next.start.location.line; /* a row of units, or a rule */
        }
        if (header.words == row.words + 1 && row.words > 1) {
            gb_reader_note(reader, "the header has a name more than the rows have cells");
        }
    }
}

/* Contest problems put the numbers of rows and columns above the cells. Two numbers are that size
 * if the next line has so many columns, and if they could not be a row themselves. */
static bool read_size_line(const gb_legend *legend, const line_profile *line,
                           const line_profile *next, bool is_spreadsheet, gb_table_layout *layout)
{
    double rows = 0;
    const char *separators = choose_separators(legend, next, is_spreadsheet);
    const int64_t cols =
        separators[0] == '\0' ? next->characters : profile_again(legend, next, separators).words;
    if (line->words != 2 || line->numbers != 2 || !line->has_bare_space || cols == 0 ||
        line->last_number != (double)cols || !gb_parse_cell_number(line->first_word.text, &rows) ||
        !(rows >= 1 && rows <= (double)GB_MAX_CELLS) || rows != (double)(int64_t)rows) {
        return false;
    }
    if (next->words == 2 && gb_legend_number(legend, rows) != GB_NOT_A_CELL &&
        gb_legend_number(legend, line->last_number) != GB_NOT_A_CELL) {
        return false;
    }
    *layout = (gb_table_layout){.separators = separators,
                                .first_line = next->start.location.line,
                                .size_line = line->start.location.line,
                                .promised_rows = (int64_t)rows};
    return true;
}

gb_table_layout gb_guess_layout(gb_reader *reader, bool is_spreadsheet)
{
    const gb_legend *legend = &reader->legend;
    gb_tokenizer text = gb_lookahead(&reader->text);
    line_profile lines[MAX_HEADINGS + 1];
    int first = 0;
    lines[0] = profile_line(legend, &text, ANY_SEPARATOR);
    gb_tokenizer below = text;
    const line_profile second = profile_line(legend, &below, ANY_SEPARATOR);
    gb_table_layout layout = {0};
    if (read_size_line(legend, &lines[0], &second, is_spreadsheet, &layout)) {
        gb_reader_note(reader, "took line %" PRId64 " for the size", layout.size_line);
        return layout;
    }
    while (may_be_heading(&lines[first]) && first < MAX_HEADINGS) {
        lines[++first] = profile_line(legend, &text, ANY_SEPARATOR);
    }
    if (lines[first].words == 0 || may_be_heading(&lines[first])) {
        first = 0;
    }
    layout.separators = choose_separators(legend, &lines[first], is_spreadsheet);
    while (first > 0 &&
           is_shaped_like(legend, &lines[first - 1], &lines[first], layout.separators)) {
        first--;
    }
    layout.first_line = lines[first].start.location.line;
    if (layout.separators[0] != '\0') {
        find_header(reader, first > 0 ? &lines[first - 1] : NULL, &lines[first], &layout);
    }
    if (layout.first_line > lines[0].start.location.line) {
        gb_reader_note(reader, "skipped the heading above line %" PRId64 "%s", layout.first_line,
                       layout.has_labels ? ", and the first column as row labels" : "");
    }
    return layout;
}

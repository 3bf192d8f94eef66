/* Turns the characters and words of a text format into cells. */
#include "datasets/formats/text_cells.h"

#include <inttypes.h>
#include <string.h>

static bool set_endpoint(gb_reader *reader, bool is_source, gb_location location)
{
    bool *marked = is_source ? &reader->map.has_source : &reader->map.has_target;
    gb_cell *cell = is_source ? &reader->map.source : &reader->map.target;
    if (*marked) {
        return GB_REFUSE(reader, location,
                         "a second %c, after the one at cell %" PRId64 ",%" PRId64 "; keep one%s",
                         is_source ? 'S' : 'G', cell->row, cell->col,
                         is_source ? ", and give several sources with --from" : "");
    }
    *marked = true;
    *cell = reader->builder.next;
    return true;
}

bool gb_add_character(gb_reader *reader, int32_t character, gb_location location)
{
    const int cell = gb_legend_text_character(&reader->legend, character);
    if (cell == GB_NOT_A_CELL) {
        const gb_character_name name = gb_name_character(character);
        return GB_REFUSE(reader, location, "%s is not a cell: %s", name.text,
                         gb_is_digit(character)
                             ? gb_legend_advice(&reader->legend)
                             : ". and - are open, #, x and @ are walls, S and G mark the "
                               "endpoints; for other characters, list the walls with --walls");
    }
    if (gb_is_one_of(character, "SsGg") && !gb_value_is_wall(reader->legend.problem, cell) &&
        !set_endpoint(reader, gb_is_one_of(character, "Ss"), location)) {
        return false;
    }
    return gb_builder_add(&reader->builder, cell);
}

bool gb_add_word(gb_reader *reader, const gb_word *word)
{
    double number;
    if (word->unclosed) {
        return GB_REFUSE(reader, word->location, "this quote is not closed on its line");
    }
    if (word->length == 1) {
        return gb_add_character(reader, word->first, word->location);
    }
    if (!gb_parse_cell_number(word->text, &number)) {
        return GB_REFUSE(reader, word->location,
                         "'%s' is not a cell; a cell is one number or one character", word->text);
    }
    const int cell = gb_legend_number(&reader->legend, number);
    if (cell == GB_NOT_A_CELL) {
        return GB_REFUSE(reader, word->location, "'%s' is not a cell: %s", word->text,
                         gb_legend_advice(&reader->legend));
    }
    return gb_builder_add(&reader->builder, cell);
}

/* Advances the tokenizer to `next`, which must be on its current line. */
static void move_to(gb_tokenizer *text, const int32_t *next)
{
    const size_t position = (size_t)(next - text->window);
    text->location.column += (int64_t)(position - text->position);
    text->position = position;
}

bool gb_add_plain_characters(gb_reader *reader)
{
    const int32_t *next = reader->window + reader->text.position;
    const int32_t *end = reader->window + reader->text.count;
    const int16_t *cells = reader->legend.character_cells;
    bool ok = true;
    for (; ok && next < end && *next < GB_ASCII && cells[*next] != GB_NOT_A_CELL; next++) {
        ok = gb_builder_add(&reader->builder, cells[*next]);
    }
    move_to(&reader->text, next);
    return ok;
}

bool gb_add_plain_numbers(gb_reader *reader, int32_t separator)
{
    const ptrdiff_t longest = (ptrdiff_t)strlen(" 255.0,");
    const int32_t *next = reader->window + reader->text.position;
    const int32_t *end = reader->window + reader->text.count;
    bool ok = true;
    while (ok && end - next >= longest) {
        const int32_t *digits = next + (*next == ' ');
        const int32_t *after = digits;
        int number = 0;
        for (; after < digits + 3 && gb_is_digit(*after); after++) {
            number = number * 10 + (*after - '0');
        }
        const bool is_byte = after > digits && number <= UINT8_MAX;
        after += after[0] == '.' && after[1] == '0' ? 2 : 0;
        if (!is_byte || *after != separator ||
            reader->legend.number_cells[number] == GB_NOT_A_CELL) {
            break;
        }
        ok = gb_builder_add(&reader->builder, reader->legend.number_cells[number]);
        next = after + 1;
    }
    move_to(&reader->text, next);
    return ok;
}

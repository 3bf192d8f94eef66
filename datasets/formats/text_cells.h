/* Turns the characters and words of a text format into cells. */
#ifndef GRIDBENCH_DATASETS_TEXT_CELLS_H
#define GRIDBENCH_DATASETS_TEXT_CELLS_H

#include "datasets/formats/reader.h"

/* Adds the cell that a character of a text grid stands for, and notes S and G. */
bool gb_add_character(gb_reader *reader, int32_t character, gb_location location);

/* Adds the cell that a number, or a word of one character, stands for. */
bool gb_add_word(gb_reader *reader, const gb_word *word);

/* Fast paths for the bulk of a large file. Each adds cells from the tokenizer's window, and stops
 * before anything that needs the functions above. The first takes ASCII characters that stand for
 * cells; the second whole numbers of up to three digits that are each followed by `separator`. */
bool gb_add_plain_characters(gb_reader *reader);
bool gb_add_plain_numbers(gb_reader *reader, int32_t separator);

#endif

/* How a table of cells is laid out in a text file. */
#ifndef GRIDBENCH_DATASETS_LAYOUT_H
#define GRIDBENCH_DATASETS_LAYOUT_H

#include "datasets/formats/reader.h"

typedef struct gb_table_layout {
    /* "," or ";" or "\t"; " \t" for any run of blanks; "" for a character a cell. */
    const char *separators;
    int64_t first_line;               /* of the cells */
    bool has_labels;                  /* the first field of each row names it */
    int64_t size_line, promised_rows; /* of a line "ROWS COLUMNS" above the cells; else 0 */
} gb_table_layout;

/* Works the layout out from the first window, and notes what will be skipped. `is_spreadsheet` is
 * for a .csv or .tsv, in which a line with no separator may be one number, not a row of digits. */
gb_table_layout gb_guess_layout(gb_reader *reader, bool is_spreadsheet);

#endif

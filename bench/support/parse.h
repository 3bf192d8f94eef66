/* Values as people type them. Spaces around a value are ignored, and "010" is ten.
 * `what` names the value's place for the message, as in "--rounds". Errors: GB_INVALID. */
#ifndef GRIDBENCH_BENCH_SUPPORT_PARSE_H
#define GRIDBENCH_BENCH_SUPPORT_PARSE_H

#include <stdbool.h>
#include <stdint.h>

#include <gridbench/grid.h>

/* Whether the text is this word, in any letter case. */
bool gb_is_word(const char *text, const char *word);

/* A whole number from `least` to `most`: "1000", "1_000", "1e6" or "2.5e3". */
gb_status gb_parse_integer(const char *what, const char *text, int64_t least, int64_t most,
                           int64_t *value, gb_error *error);

/* A finite number from `least` to `most`. */
gb_status gb_parse_number(const char *what, const char *text, double least, double most,
                          double *value, gb_error *error);

/* "5%" or "0.05", both as 0.05, from 0 to `most`. A bare number above 1 is refused, since "5" may
 * mean either. */
gb_status gb_parse_fraction(const char *what, const char *text, double most, double *value,
                            gb_error *error);

/* "8G", "512MiB", "1.5 gb" or plain bytes; at least 1. The units are powers of 1024. */
gb_status gb_parse_bytes(const char *what, const char *text, uint64_t *bytes, gb_error *error);

/* "316x316" or "1x1e5": rows, then columns, each at least 1, with at most GB_MAX_CELLS cells. */
gb_status gb_parse_size(const char *what, const char *text, int64_t *rows, int64_t *cols,
                        gb_error *error);

/* "3,4" or "(3, 4)": row, then column. Whether it is on a grid is the caller's to check. */
gb_status gb_parse_cell(const char *what, const char *text, gb_cell *cell, gb_error *error);

/* One of `choices`, which ends with NULL, in any letter case. The message lists them. */
gb_status gb_parse_choice(const char *what, const char *text, const char *const *choices,
                          int64_t *index, gb_error *error);

/* true, yes, on or 1; false, no, off or 0. */
gb_status gb_parse_boolean(const char *what, const char *text, bool *value, gb_error *error);

#endif

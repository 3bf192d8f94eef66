/* The state of reading one file, which every format's `read` works with: the input, its tokenizer,
 * the legend that says what the file's values mean, and the builder that stores the cells.
 *
 * A function here or in a format that returns false has recorded the reason in `error`. */
#ifndef GRIDBENCH_DATASETS_FORMATS_READER_H
#define GRIDBENCH_DATASETS_FORMATS_READER_H

#include "datasets/formats/grid_builder.h"
#include "datasets/formats/legend.h"
#include "datasets/formats/read_error.h"
#include "datasets/formats/tokenizer.h"
#include "datasets/map.h"

/* How the greys of a ROS map's image become free, occupied and unknown cells. */
typedef struct gb_occupancy {
    double free_below, occupied_above;
    bool negate;
    bool raw; /* a grey is a percentage, and unknown above 100 */
} gb_occupancy;

typedef struct gb_reader {
    gb_load_options options;
    gb_legend legend;
    const gb_occupancy *occupancy; /* while the image of a ROS map is read */
    gb_map map;                    /* all but its grid, which is the builder's */
    gb_read_error error;
    gb_grid_builder builder;
    gb_tokenizer text;
    /* The buffers come last, so that they need not be cleared. */
    gb_byte_input input;
    int32_t window[GB_WINDOW];
} gb_reader;

/* Returns a zeroed reader to free(); or NULL, with GB_NO_MEMORY. To read cells, set its options,
 * legend and builder. */
gb_reader *gb_reader_create(gb_error *error);

/* Starts on a stream, and decodes its first window so that a format can be recognised. */
void gb_reader_start(gb_reader *reader, FILE *stream, const char *name);

/* The extension of the file's name; "" if it has none. */
const char *gb_reader_extension(const gb_reader *reader);

/* Goes back to the first byte, for a binary format. Call it before reading anything. */
void gb_reader_start_bytes(gb_reader *reader);

/* The reader's status, with its message copied to `error`. If the system failed to read, that is
 * the error, since any other may follow from it. */
gb_status gb_reader_status(const gb_reader *reader, gb_error *error);

/* Opens a file to read. Errors: GB_SYSTEM, GB_INVALID (a folder). */
gb_status gb_open_input(const char *path, FILE **stream, gb_error *error);

/* `return GB_REFUSE(reader, location, "...");` records GB_INVALID. GB_REFUSE_AS takes another
 * status, and no location. */
#define GB_REFUSE(reader, ...) GB_READ_FAIL(&(reader)->error, GB_INVALID, __VA_ARGS__)
#define GB_REFUSE_AS(reader, status, ...)                                                          \
    GB_READ_FAIL(&(reader)->error, (status), GB_WHOLE_FILE, __VA_ARGS__)

/* Refuses the next character: "expected ..., but found ...". */
bool gb_reader_expected(gb_reader *reader, const char *what);

/* Adds to what the user is told about a file that was read. */
__attribute__((format(printf, 2, 3))) void gb_reader_note(gb_reader *reader, const char *format,
                                                          ...);

/* Refuses a number that is no cell, in a file that has no lines. */
bool gb_refuse_value(gb_reader *reader, double number, int64_t row, int64_t col);

/* Sets the shape from a header, checking it against the limits and the size of the file, in which
 * a cell takes at least `cell_bytes`. No memory is taken until cells arrive. */
bool gb_declare_shape(gb_reader *reader, int64_t rows, int64_t cols, double cell_bytes);

#endif

/* Text grids: a character for each cell, or numbers with separators. */
#include "datasets/formats/table.h"
#include "datasets/names.h"

/* Advice for a common kind of file that is no grid, or NULL. Read as text, it would give a puzzling
 * error. */
static const char *name_other_format(const gb_reader *reader)
{
    static const struct {
        const char *magic, *advice;
    } others[] = {
        {"\x1f\x8b", "compressed with gzip; unpack it, or pipe it through zcat"},
        {"PK\x03\x04", "a zip archive (.zip, .npz or .xlsx); unpack it, or save it as CSV or .npy"},
        {"\xff\xd8\xff", "a JPEG image; convert it to PNG"},
        {"GIF8", "a GIF image; convert it to PNG"},
        {"P3\n", "a PPM image; convert it to PGM or PNG"},
        {"P6\n", "a PPM image; convert it to PGM or PNG"},
        {"version 1", "a scenario, not a grid; name the map that it belongs to"},
    };
    for (size_t index = 0; index < sizeof others / sizeof others[0]; index++) {
        if (gb_byte_input_starts_with(&reader->input, others[index].magic)) {
            return others[index].advice;
        }
    }
    const char *extension = gb_reader_extension(reader);
    if (gb_name_in(extension, "mtx el wel")) {
        return "a graph, which can be written but not read; name the grid that it came from";
    }
    return gb_name_in(extension, "png npy pbm pgm")
               ? "not what its extension says: it lacks that format's first bytes"
               : NULL;
}

static bool read_text(gb_reader *reader)
{
    const char *advice = name_other_format(reader);
    if (advice != NULL) {
        return GB_REFUSE(reader, GB_WHOLE_FILE, "this file is %s", advice);
    }
    return gb_read_table(reader, false);
}

static gb_status write_text(const gb_writer *writer)
{
    for (int64_t row = 0; row < writer->grid->rows; row++) {
        if (gb_is_grid_of_walls(writer->problem)) {
            gb_write_characters(writer, row);
        } else {
            gb_write_numbers(writer, row, ' ');
        }
        /* With no separator on its line, a cost of 12 would read back as two cells. */
        fputs(gb_problem_has_cell_costs(writer->problem) && writer->grid->cols == 1 ? ",\n" : "\n",
              writer->stream);
    }
    return GB_OK;
}

static bool recognise(const gb_reader *reader)
{
    (void)reader;
    return true;
}

const gb_format gb_format_text = {
    .name = "text",
    .extensions = "txt",
    .keeps_marks = true,
    .recognise = recognise,
    .read = read_text,
    .holds = gb_is_grid_of_bytes,
    .write = write_text,
};

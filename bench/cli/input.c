/* Getting a command's grid from a file or a generator. */
#include "bench/cli/input.h"

#include <inttypes.h>
#include <math.h>

#include "bench/cli/shared_flags.h"
#include "bench/support/files.h"
#include "bench/support/format.h"
#include "bench/support/messages.h"
#include "bench/support/parse.h"

enum { CELLS_WORTH_A_NOTICE = 500000000 };

static gb_status read_shape(const gb_arguments *arguments, gb_input *input, gb_error *error)
{
    gb_grid *grid = &input->map.grid;
    const bool lock = input->options.problem == GB_LOCK;
    const char *size = gb_arguments_value(arguments, "size");
    int64_t cells = 0;
    if (gb_arguments_integer(arguments, "cells", 1, GB_MAX_CELLS, &cells, error) != GB_OK) {
        return GB_INVALID;
    }
    if ((size != NULL) == (cells > 0)) {
        return GB_FAIL(error, GB_INVALID, "a generated grid needs one size: %s",
                       lock ? "--cells 1e4, for four wheels" : "--size 100x200, or --cells 1e6");
    }
    if (size == NULL) {
        grid->rows = lock ? 1 : llround(sqrt((double)cells));
        grid->cols = lock ? cells : grid->rows;
    } else if (gb_parse_size("--size", size, &grid->rows, &grid->cols, error) != GB_OK) {
        return GB_INVALID;
    }
    if (lock && (grid->rows != 1 || gb_lock_wheels(grid->cols) == 0)) {
        return GB_FAIL(error, GB_INVALID,
                       "a lock has 1 to 8 wheels; give --cells as a power of ten, from 10 to 1e8");
    }
    return GB_OK;
}

/* Flags that would be ignored are refused, since the user expects something of them. */
static gb_status refuse_flags(const gb_arguments *arguments, const char *first, const char *second,
                              const char *reason, gb_error *error)
{
    const char *given = gb_arguments_value(arguments, first) != NULL ? first : second;
    if (gb_arguments_value(arguments, given) != NULL) {
        return GB_FAIL(error, GB_INVALID, "--%s %s", given, reason);
    }
    return GB_OK;
}

static bool names_a_file(const gb_arguments *arguments, const char *text, bool prefer_file)
{
    const bool sized = gb_arguments_value(arguments, "size") != NULL ||
                       gb_arguments_value(arguments, "cells") != NULL;
    const bool exists = strcmp(text, "-") == 0 || gb_path_exists(text);
    if (gb_generator_find(text) != NULL) {
        return exists && prefer_file && !sized;
    }
    /* Anything else that is missing is taken for a mistyped generator if it looks like one. */
    const bool looks_like_a_path = strcspn(text, "./") < strcspn(text, ":");
    return exists || looks_like_a_path || (prefer_file && !sized);
}

gb_status gb_input_plan(const gb_arguments *arguments, const char *text, bool prefer_file,
                        gb_input *input, gb_error *error)
{
    *input = (gb_input){0};
    const char *problem = gb_arguments_value(arguments, "problem");
    if (gb_read_load_options(arguments, &input->options, error) != GB_OK ||
        (problem != NULL && gb_problem_parse(problem, &input->options.problem, error) != GB_OK)) {
        return GB_INVALID;
    }
    if (names_a_file(arguments, text, prefer_file)) {
        input->path = text;
        return refuse_flags(arguments, "size", "cells",
                            "is for a generated grid; a file has its own size", error);
    }
    if (gb_grid_spec_parse(text, &input->grid_spec, error) != GB_OK) {
        return GB_INVALID;
    }
    if (problem == NULL) {
        input->options.problem = gb_grid_spec_problem(&input->grid_spec);
    }
    if (gb_grid_spec_check(&input->grid_spec, input->options.problem, error) != GB_OK ||
        refuse_flags(arguments, "walls", "unknown",
                     "is for reading a file; a generator takes options as in random:walls=0.3",
                     error) != GB_OK) {
        return GB_INVALID;
    }
    return read_shape(arguments, input, error);
}

gb_status gb_input_afford(const gb_input *input, const char *work, uint64_t bytes, gb_error *error)
{
    if (bytes <= input->options.max_bytes) {
        return GB_OK;
    }
    return GB_FAIL(error, GB_NO_MEMORY,
                   "%s needs %s of memory for %" PRId64 "x%" PRId64
                   " cells, and the limit is %s; use a smaller grid, or free some memory and raise "
                   "--max-memory",
                   work, gb_format_bytes(bytes).text, input->map.grid.rows, input->map.grid.cols,
                   gb_format_bytes(input->options.max_bytes).text);
}

gb_status gb_input_check_output(const gb_input *input, const char *path, gb_error *error)
{
    char *folder = gb_path_folder(path);
    gb_status status = GB_OK;
    if (!gb_path_is_folder(folder)) {
        status = GB_FAIL(error, GB_INVALID, "cannot write %s: there is no folder %s", path, folder);
    } else if (input->path != NULL && gb_path_is_same(input->path, path)) {
        status = GB_FAIL(error, GB_INVALID,
                         "%s is the grid that is being read; write to another file", path);
    }
    free(folder);
    return status;
}

static void announce(const char *name, const gb_map *map, gb_problem problem)
{
    const gb_grid *grid = &map->grid;
    const int64_t walls = gb_grid_count_walls(grid);
    const double share = 100.0 * (double)walls / (double)gb_grid_cells(grid);
    gb_text line = {0};
    if (problem == GB_LOCK) {
        const int wheels = gb_lock_wheels(grid->cols);
        gb_text_printf(&line, "a lock of %d wheel%s, %s dead end%s (%.1f%%)", wheels,
                       wheels == 1 ? "" : "s", gb_format_count(walls).text, walls == 1 ? "" : "s",
                       share);
    } else {
        gb_text_printf(&line, "%" PRId64 "x%" PRId64 ", %s %s (%.1f%%)", grid->rows, grid->cols,
                       gb_format_count(walls).text,
                       problem == GB_BUILDINGS ? "walls and buildings"
                       : walls == 1            ? "wall"
                                               : "walls",
                       share);
    }
    if (map->format != NULL) {
        gb_text_printf(&line, ", read as %s", map->format);
    }
    gb_note("%s: %s%s%s", name, gb_text_string(&line), map->note[0] != '\0' ? "; " : "", map->note);
    gb_text_free(&line);
}

gb_status gb_input_load(const char *path, const gb_load_options *options, gb_map *map,
                        gb_error *error)
{
    const gb_status status = gb_load(path, options, map, error);
    if (status == GB_OK) {
        announce(strcmp(path, "-") == 0 ? "standard input" : path, map, options->problem);
    }
    return status;
}

gb_status gb_input_fill(gb_input *input, gb_error *error)
{
    if (input->path != NULL) {
        return gb_input_load(input->path, &input->options, &input->map, error);
    }
    const gb_problem problem = input->options.problem;
    const gb_grid shape = input->map.grid;
    char name[GB_GRID_SPEC_TEXT_SIZE];
    gb_grid_spec_format(&input->grid_spec, true, name, sizeof name);
    gb_status status = gb_input_afford(
        input, name,
        gb_grid_bytes(shape.rows, shape.cols, gb_problem_describe(problem)->has_values), error);
    if (status == GB_OK) {
        gb_input_note_step(input, "generating");
        status = gb_generate(&input->grid_spec, problem, shape.rows, shape.cols, &input->map.grid,
                             error);
    }
    if (status == GB_OK) {
        announce(name, &input->map, problem);
    }
    return status;
}

void gb_input_note_step(const gb_input *input, const char *step)
{
    const int64_t cells = gb_grid_cells(&input->map.grid);
    if (cells >= CELLS_WORTH_A_NOTICE) {
        gb_note("%s %s cells...", step, gb_format_count(cells).text);
    }
}

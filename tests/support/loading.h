/* Loading grids from bytes in memory, and asserting on the cells or on the refusal.
 * Include cmocka first. */
#ifndef GRIDBENCH_TESTS_SUPPORT_LOADING_H
#define GRIDBENCH_TESTS_SUPPORT_LOADING_H

#include "datasets/names.h"
#include "tests/fuzz/properties.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct test_file {
    const char *name;
    const void *bytes;
    size_t size; /* 0 for a string */
    gb_load_options options;
} test_file;

typedef struct description {
    char text[1536];
} description;

/* "S.#/..G" or "1 2/3 4", then the note in brackets; for a lock, its dead ends and endpoints. */
static inline description describe_map(const gb_map *map, gb_problem problem)
{
    description out = {""};
    const gb_grid *grid = &map->grid;
    const bool has_values = gb_problem_describe(problem)->has_values;
    for (int64_t index = 0; index < gb_grid_cells(grid); index++) {
        const gb_cell at = {index / grid->cols, index % grid->cols};
        const int cell = gb_cell_value(grid, problem, at.row, at.col);
        const bool is_source = map->has_source && memcmp(&at, &map->source, sizeof at) == 0;
        const bool is_target = map->has_target && memcmp(&at, &map->target, sizeof at) == 0;
        const int mark = is_source ? 'S' : is_target ? 'G' : cell != 0 ? '#' : '.';
        const char *gap = index == 0 ? "" : at.col == 0 ? "/" : has_values ? " " : "";
        if (has_values) {
            gb_name_append(out.text, sizeof out.text, "%s%d", gap, cell);
        } else if (problem != GB_LOCK) {
            gb_name_append(out.text, sizeof out.text, "%s%c", gap, mark);
        } else if (mark != '.') {
            gb_name_append(out.text, sizeof out.text, "%c%d", mark, (int)index);
        }
    }
    if (map->note[0] != '\0') {
        gb_name_append(out.text, sizeof out.text, " (%s)", map->note);
    }
    return out;
}

/* The map as above, or "refused: " and the message. */
static inline description describe_file(test_file file)
{
    description out = {""};
    gb_error error;
    gb_map map;
    const size_t size = file.size > 0 ? file.size : strlen(file.bytes);
    if (load_bytes(file.bytes, size, file.name, &file.options, &map, &error) != GB_OK) {
        assert_null(map.grid.walls);
        gb_name_append(out.text, sizeof out.text, "refused: %s", error.message);
        return out;
    }
    assert_null(check_map(&map, file.options.problem));
    out = describe_map(&map, file.options.problem);
    gb_grid_free(&map.grid);
    return out;
}

static inline void assert_reads(test_file file, const char *expected)
{
    const description got = describe_file(file);
    if (strcmp(got.text, expected) != 0) {
        fail_msg("%s, starting '%.40s', gave\n  %s\nand not\n  %s", file.name,
                 file.size == 0 ? (const char *)file.bytes : "", got.text, expected);
    }
}

static inline void assert_has(const char *text, const char *part)
{
    if (strstr(text, part) == NULL) {
        fail_msg("'%s' is not in '%s'", part, text);
    }
}

static inline void assert_refused(test_file file, const char *part)
{
    const description got = describe_file(file);
    assert_has(got.text, "refused: ");
    assert_has(got.text, part);
}

#endif

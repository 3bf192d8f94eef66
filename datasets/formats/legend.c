/* Reads --walls, and turns what a file holds into cells. */
#include "datasets/formats/legend.h"

#include <math.h>
#include <string.h>

#include "datasets/formats/tokenizer.h"
#include "datasets/names.h"

static bool parse_range(char *item, double *low, double *high)
{
    char *dots = strstr(item, "..");
    if (dots == NULL) {
        return gb_parse_cell_number(item, low) && gb_parse_cell_number(item, high);
    }
    *dots = '\0';
    const bool parsed = gb_parse_cell_number(item, low) && gb_parse_cell_number(dots + 2, high);
    *dots = '.';
    return parsed;
}

static bool add_characters(gb_legend *legend, const char *item)
{
    while (*item != '\0' && legend->character_count < GB_MAX_WALL_ITEMS) {
        item += gb_utf8_decode((const uint8_t *)item, strlen(item),
                               &legend->characters[legend->character_count++]);
    }
    return *item == '\0';
}

static bool add_item(gb_legend *legend, const char *text, size_t length)
{
    char item[GB_WORD_SIZE];
    double low;
    double high;
    for (; length > 1 && *text == ' '; length--) {
        text++;
    }
    while (length > 1 && text[length - 1] == ' ') {
        length--;
    }
    if (length == 0 || length >= sizeof item) {
        return false;
    }
    snprintf(item, sizeof item, "%.*s", (int)length, text);
    if (gb_name_in(item, "dark black light white")) {
        legend->inverted = gb_name_in(item, "light white");
        return true;
    }
    if (gb_name_in(item, "nan")) {
        legend->nan_is_wall = true;
        return true;
    }
    if (!parse_range(item, &low, &high)) {
        return add_characters(legend, item);
    }
    if (legend->range_count == GB_MAX_WALL_ITEMS || !(low <= high)) {
        return false;
    }
    legend->ranges[legend->range_count].low = low;
    legend->ranges[legend->range_count++].high = high;
    return true;
}

static void fill_tables(gb_legend *legend)
{
    for (int number = 0; number <= UINT8_MAX; number++) {
        legend->number_cells[number] = (int16_t)gb_legend_number(legend, number);
    }
    for (int32_t character = 0; character < GB_ASCII; character++) {
        const bool is_plain = character > ' ' && !gb_is_one_of(character, "SsGg\"'\\");
        legend->character_cells[character] =
            (int16_t)(is_plain ? gb_legend_text_character(legend, character) : GB_NOT_A_CELL);
    }
}

gb_status gb_legend_parse(const char *walls, gb_problem problem, gb_legend *legend, gb_error *error)
{
    *legend = (gb_legend){.problem = problem};
    if (gb_descriptor_of(problem)->max_cell_value > UINT8_MAX) {
        return GB_FAIL(error, GB_UNSUPPORTED, "the cells of %s cannot be read from a file",
                       gb_descriptor_of(problem)->info.name);
    }
    if (walls != NULL && gb_problem_has_wheels(problem)) {
        return GB_FAIL(error, GB_INVALID, "a lock has dead ends, not walls; leave out --walls");
    }
    for (const char *item = walls; item != NULL;) {
        const size_t length = strcspn(item, ",");
        if (!add_item(legend, item, length) || (legend->inverted && gb_legend_is_listed(legend))) {
            return GB_FAIL(error, GB_INVALID,
                           "cannot read --walls '%s'; give 'light', or up to %d numbers, rising "
                           "ranges and characters, such as 0 or 50..100,-1 or '#T'",
                           walls, GB_MAX_WALL_ITEMS);
        }
        item = item[length] == ',' ? item + length + 1 : NULL;
    }
    fill_tables(legend);
    return GB_OK;
}

int gb_legend_ground(const gb_legend *legend, bool wall)
{
    switch (gb_descriptor_of(legend->problem)->cells) {
    case GB_CELLS_COSTS:
        return wall ? 0 : 1;
    case GB_CELLS_BUILDINGS:
        return wall ? GB_BLOCKED : GB_LAND;
    case GB_CELLS_WALLS:
        break;
    }
    return wall;
}

static int whole_between(double number, int min, int max)
{
    return number >= min && number <= max && (int)number == number ? (int)number : GB_NOT_A_CELL;
}

static bool lists_character(const gb_legend *legend, int32_t character)
{
    for (size_t index = 0; index < legend->character_count; index++) {
        if (legend->characters[index] == character) {
            return true;
        }
    }
    return false;
}

static bool lists_number(const gb_legend *legend, double number)
{
    for (size_t index = 0; index < legend->range_count; index++) {
        if (number >= legend->ranges[index].low && number <= legend->ranges[index].high) {
            return true;
        }
    }
    const int digit = whole_between(number, 0, 9); /* as in --walls '#1' */
    return digit != GB_NOT_A_CELL ? lists_character(legend, '0' + digit)
                                  : legend->nan_is_wall && isnan(number);
}

int gb_legend_number(const gb_legend *legend, double number)
{
    const gb_problem_descriptor *descriptor = gb_descriptor_of(legend->problem);
    const bool listed = gb_legend_is_listed(legend);
    if (listed && lists_number(legend, number)) {
        return gb_legend_ground(legend, true);
    }
    const bool is_open = listed && !isnan(number);
    const int value = whole_between(number, 0, descriptor->max_cell_value);
    switch (descriptor->cells) {
    case GB_CELLS_COSTS: /* where --walls lists other numbers, 0 is neither a wall nor a cost */
        return value == 0 && legend->range_count > 0 ? GB_NOT_A_CELL : value;
    case GB_CELLS_BUILDINGS:
        return is_open && value != GB_BUILDING ? GB_LAND : value;
    case GB_CELLS_WALLS:
        break;
    }
    return is_open ? 0 : value == GB_NOT_A_CELL ? value : value ^ legend->inverted;
}

int gb_legend_character(const gb_legend *legend, int32_t character, const char *open,
                        const char *walls)
{
    if (lists_character(legend, character)) {
        return gb_legend_ground(legend, true);
    }
    if (gb_is_digit(character)) {
        return gb_legend_number(legend, character - '0');
    }
    if (legend->character_count > 0) {
        return character < ' ' ? GB_NOT_A_CELL : gb_legend_ground(legend, false);
    }
    const bool is_open = gb_is_one_of(character, open);
    if (!is_open && !gb_is_one_of(character, walls)) {
        return GB_NOT_A_CELL;
    }
    return gb_legend_ground(legend, !gb_legend_is_listed(legend) && is_open == legend->inverted);
}

int gb_legend_text_character(const gb_legend *legend, int32_t character)
{
    if (gb_is_one_of(character, "SsGg")) {
        return gb_legend_ground(legend, lists_character(legend, character));
    }
    return gb_legend_character(legend, character, ".-", "#xX@");
}

int gb_legend_pixel(const gb_legend *legend, int value, int grey)
{
    const int shade = legend->inverted ? GB_WHITE - grey : grey;
    if (gb_legend_is_listed(legend)) {
        return gb_legend_number(legend, value);
    }
    switch (gb_descriptor_of(legend->problem)->cells) {
    case GB_CELLS_COSTS:
        return gb_legend_number(legend, legend->inverted ? shade : value);
    case GB_CELLS_BUILDINGS:
        return shade < 64 ? GB_BLOCKED : shade < 192 ? GB_BUILDING : GB_LAND;
    case GB_CELLS_WALLS:
        break;
    }
    return shade < 128;
}

uint8_t gb_value_grey(gb_problem problem, int cell)
{
    switch (gb_descriptor_of(problem)->cells) {
    case GB_CELLS_COSTS:
        return (uint8_t)cell;
    case GB_CELLS_BUILDINGS:
        return cell == GB_LAND ? GB_WHITE : cell == GB_BUILDING ? 128 : 0;
    case GB_CELLS_WALLS:
        break;
    }
    return cell == 0 ? GB_WHITE : 0;
}

const char *gb_legend_advice(const gb_legend *legend)
{
    switch (gb_descriptor_of(legend->problem)->cells) {
    case GB_CELLS_COSTS:
        return "a cost is a whole number from 1 to 255, and 0 is a wall unless --walls lists "
               "others";
    case GB_CELLS_BUILDINGS:
        return "0 is land, 1 a building and 2 a wall, unless --walls lists the walls";
    case GB_CELLS_WALLS:
        break;
    }
    return "0 is open and 1 a wall; list other walls with --walls, or use --problem terrain or "
           "buildings for a grid of values";
}

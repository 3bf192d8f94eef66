/* Square rooms with doors one cell wide.
 *
 * Every room has a door to the east or to the south, so all of them lead to the bottom right one.
 * Its other door is there by chance. No wall lies along the edge of the grid. */
#include "datasets/generators/generator.h"

enum { SIZE, DOORS };
enum { NO_DOOR = -1 };

typedef struct room_doors {
    int64_t east_row, south_col;
} room_doors;

/* The cells of a room along one side of the grid. The last room takes what is left. */
static int64_t room_extent(int64_t start, int64_t size, int64_t side)
{
    return start + size + 1 < side ? size : side - start;
}

static room_doors choose_doors(const gb_generator_band *band, int64_t top, int64_t left)
{
    const int64_t height = room_extent(top, band->settings[SIZE], band->rows);
    const int64_t width = room_extent(left, band->settings[SIZE], band->cols);
    const bool on_edge = top + height == band->rows || left + width == band->cols;
    gb_random random = gb_band_random(band, top, left);
    const int64_t east_row = top + gb_random_below(&random, height);
    const int64_t south_col = left + gb_random_below(&random, width);
    const bool leads_east = gb_random_below(&random, 2) == 0;
    const bool has_both = on_edge || gb_chance(&random, band->settings[DOORS]);
    return (room_doors){has_both || leads_east ? east_row : NO_DOOR,
                        has_both || !leads_east ? south_col : NO_DOOR};
}

static void generate(const gb_generator_band *band)
{
    const int64_t size = band->settings[SIZE];
    for (int64_t row = band->first_row; row < band->end_row; row++) {
        const int64_t top = row - row % (size + 1);
        const bool is_wall_row = row == top + size && row + 1 < band->rows;
        if (is_wall_row) {
            gb_band_fill_rows(band, row, row + 1);
        }
        for (int64_t left = 0; left < band->cols; left += size + 1) {
            const room_doors doors = choose_doors(band, top, left);
            if (is_wall_row) {
                gb_band_set_wall(band, row, doors.south_col, false);
            } else if (left + size + 1 < band->cols && row != doors.east_row) {
                gb_band_set_wall(band, row, left + size, true);
            }
        }
    }
}

const gb_generator gb_generator_rooms = {
    .name = "rooms",
    .description = "square rooms, all joined by doors one cell wide",
    .problem = GB_GRID4,
    .seeded = true,
    .setting_count = 2,
    .settings = {[SIZE] = {.name = "size",
                           .description = "the side of a room, in cells",
                           .default_text = "15",
                           .kind = GB_SETTING_COUNT,
                           .min = 1,
                           .max = 1000000},
                 [DOORS] = {.name = "doors",
                            .description = "the share of rooms with a door more than they need",
                            .default_text = "0.6",
                            .kind = GB_SETTING_SHARE}},
    .generate = generate,
};

/* Cost maps: smooth hills, which are three octaves of value noise, or independent costs. */
#include "datasets/generators/canvas.h"

enum { KIND, MAX, WALLS };
enum { HILLS, NOISE };
enum { SPAN = 64, FINEST_PERIOD = 16, PATCH_SIDE = 4 };
enum { TOP = 1 << 16 }; /* heights are below this */

static int64_t height_at(const gb_canvas *canvas, int64_t row, int64_t col, int64_t period)
{
    gb_random random = gb_canvas_random(canvas, row, col);
    return (int64_t)gb_scale(gb_hash(gb_random_next(&random), (uint64_t)period), TOP);
}

/* Goes from one height to another along 3t^2 - 2t^3, which is level at both ends. */
static int64_t ease(int64_t from, int64_t to, int64_t offset, int64_t period)
{
    const int64_t t = offset * (SPAN / period);
    return from + (to - from) * t * t * (3 * SPAN - 2 * t) / (SPAN * SPAN * SPAN);
}

/* An octave's height on one of its lattice's columns. */
static int64_t height_on_line(const gb_canvas *canvas, int64_t row, int64_t col, int64_t period)
{
    const int64_t top = row - row % period;
    return ease(height_at(canvas, top, col, period), height_at(canvas, top + period, col, period),
                row - top, period);
}

static void shape_hills(const gb_canvas *canvas, int64_t row, int64_t left, int64_t heights[SPAN])
{
    int64_t total_weight = 0;
    for (int64_t period = SPAN; period >= FINEST_PERIOD; period /= 2) {
        total_weight += period;
        for (int64_t start = 0; start < SPAN; start += period) {
            const int64_t from = height_on_line(canvas, row, left + start, period);
            const int64_t to = height_on_line(canvas, row, left + start + period, period);
            for (int64_t offset = 0; offset < period; offset++) {
                heights[start + offset] += period * ease(from, to, offset, period);
            }
        }
    }
    for (int offset = 0; offset < SPAN; offset++) {
        heights[offset] /= total_weight;
    }
}

static void shape_noise(const gb_canvas *canvas, int64_t row, int64_t left, int64_t heights[SPAN])
{
    /* A negative column keeps these numbers apart from those that chose the walls. */
    gb_random random = gb_canvas_random(canvas, row, -1 - left);
    for (int offset = 0; offset < SPAN; offset++) {
        heights[offset] = gb_random_below(&random, TOP);
    }
}

static void paint_costs(const gb_canvas *canvas, int64_t row, int64_t left)
{
    int64_t heights[SPAN] = {0};
    if (canvas->settings[KIND] == HILLS) {
        shape_hills(canvas, row, left, heights);
    } else {
        shape_noise(canvas, row, left, heights);
    }
    const uint64_t walls = gb_canvas_row(canvas, row)[left / SPAN];
    uint8_t *costs = canvas->band->values + (row - canvas->first_row) * canvas->cols + left;
    for (int64_t offset = 0; offset < gb_min(SPAN, canvas->cols - left); offset++) {
        const int64_t cost = 1 + heights[offset] * canvas->settings[MAX] / TOP;
        costs[offset] = (uint8_t)((walls >> offset & 1) != 0 ? 0 : cost);
    }
}

static void paint(const gb_canvas *canvas)
{
    gb_canvas_scatter(canvas, canvas->settings[WALLS]);
    gb_canvas_open_corners(canvas, PATCH_SIDE);
    if (canvas->band->values == NULL) {
        return;
    }
    for (int64_t row = canvas->first_row; row < canvas->end_row; row++) {
        for (int64_t left = 0; left < canvas->cols; left += SPAN) {
            paint_costs(canvas, row, left);
        }
    }
}

const gb_generator gb_generator_terrain = {
    .name = "terrain",
    .description = "a cost for each cell",
    .problems = GB_BIT(GB_TERRAIN),
    .seeded = true,
    .setting_count = 3,
    .settings = {[KIND] = {.name = "kind",
                           .description = "smooth hills, or noise with no pattern",
                           .default_text = "hills",
                           .kind = GB_SETTING_CHOICE,
                           .choices = {[HILLS] = "hills", [NOISE] = "noise"}},
                 [MAX] = {.name = "max",
                          .description = "the highest cost",
                          .default_text = "255",
                          .kind = GB_SETTING_COUNT,
                          .least = 1,
                          .most = 255},
                 [WALLS] = {.name = "walls",
                            .description = "the share of cells that are walls",
                            .default_text = "0",
                            .kind = GB_SETTING_SHARE}},
    .paint = paint,
};

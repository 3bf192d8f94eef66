/* A search as a PNG picture. */
#ifndef GRIDBENCH_BENCH_PICTURE_DRAW_PNG_H
#define GRIDBENCH_BENCH_PICTURE_DRAW_PNG_H

#include "bench/picture/drawing.h"

/* Draws the walls, the explored cells, the route and the endpoints, or a field as a heat map. A
 * small grid is enlarged and a large one reduced, to at most 2048 pixels a side. A lock's codes are
 * folded into rows by their first wheels. The drawing must have a result.
 * Errors: those of gb_save_png. */
gb_status gb_draw_png(const gb_drawing *drawing, const char *path, gb_error *error);

#endif

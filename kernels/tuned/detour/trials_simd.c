/* Which end detour search starts from, and when it gives up. Neither can change an answer. */
#include "kernels/tuned/detour/layout.h"

/* The way from a tile to the target's, in tiles. */
static int64_t way_left(const detour *self, gb_place place)
{
    const gb_place target = place_of(self->target);
    return (int64_t)abs(place.row - target.row) + abs(place.col - target.col);
}

static int64_t least_way_left(const detour *self, const gb_list *tiles, int64_t least)
{
    for (int64_t i = 0; i < tiles->count; i++) {
        least = gb_min(least, way_left(self, gb_places(tiles)[i]));
    }
    return least;
}

/* Work grows steeply as the frontier widens on its way to the target, so a run earns its visits by
 * getting near. It has a fifth for nothing, since the way out of a pocket makes no progress. */
int64_t GB_SIMD(gb_detour_visits_earned)(const detour *self, gb_cell source, int64_t most)
{
    if (most == INT64_MAX) {
        return most;
    }
    const int64_t whole = way_left(self, place_of(source));
    const int64_t left =
        least_way_left(self, &self->stack, least_way_left(self, &self->due, whole));
    const double progress = (double)(whole - left + 1) / (double)(whole + 1);
    return gb_max(most / 5, (int64_t)((double)most * progress * progress * progress * progress));
}

/* Either end needs the same number of levels, but not the same work. An end that lies in a pocket
 * floods little in each level, while the other floods all the open ground between them. So a search
 * that is not easy is briefly tried from both ends, and the one that climbed faster goes on. */
detour_outcome GB_SIMD(gb_detour_run_from_better_end)(detour *self, gb_cell source, gb_cell target,
                                                      int64_t most_visits, gb_cell *start)
{
    const int64_t straight =
        (llabs(target.row - source.row) + llabs(target.col - source.col)) / SIDE;
    const int64_t trial = 2 * straight + 32; /* about what an easy search takes */
    *start = source;
    detour_outcome outcome = GB_SIMD(gb_detour_run)(self, source, target,
                                                    (detour_budget){trial, INT64_MAX, most_visits});
    if (outcome == DETOUR_BEHIND && most_visits > 2 * trial) {
        *start = target;
        outcome = GB_SIMD(gb_detour_run)(self, target, source,
                                         (detour_budget){trial, self->level, most_visits});
    }
    if (outcome == DETOUR_BEHIND && most_visits > 3 * trial) {
        *start = source;
        outcome =
            GB_SIMD(gb_detour_run)(self, source, target, (detour_budget){trial, 0, most_visits});
    }
    return outcome == DETOUR_BEHIND ? DETOUR_GAVE_UP : outcome;
}

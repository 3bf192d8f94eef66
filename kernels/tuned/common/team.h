/* Running one function on each thread of a team, and sharing out work among them. */
#ifndef GRIDBENCH_TUNED_TEAM_H
#define GRIDBENCH_TUNED_TEAM_H

#include <omp.h>

#include "kernels/tuned/common/basics.h"

typedef struct gb_member {
    int32_t index; /* from 0 */
    int32_t team;  /* the threads that OpenMP granted, which may be fewer than were asked for */
} gb_member;

/* Calls `work` on up to `threads` threads, and returns how many. One thread costs nothing. */
static inline int32_t gb_team_run(int32_t threads, void (*work)(void *context, gb_member self),
                                  void *context)
{
    int32_t team = 1;
    if (threads == 1) {
        work(context, (gb_member){0, 1});
        return team;
    }
#pragma omp parallel num_threads(threads)
    {
        const gb_member self = {omp_get_thread_num(), omp_get_num_threads()};
        if (self.index == 0) {
            team = self.team;
        }
        work(context, self);
    }
    return team;
}

/* A member's contiguous share of `total` items runs from gb_share_start up to gb_share_end. */
static inline int64_t gb_share_start(gb_member self, int64_t total)
{
    return total * self.index / self.team;
}

static inline int64_t gb_share_end(gb_member self, int64_t total)
{
    return total * (self.index + 1) / self.team;
}

/* Tiles that lie side by side. */
typedef struct gb_tile_run {
    gb_place first;
    int32_t count;
} gb_tile_run;

typedef struct gb_tile_runs {
    int64_t next, end, cols, longest;
} gb_tile_runs;

/* A member's share of a rectangle of tiles, to be taken in runs of up to `longest`. */
static inline gb_tile_runs gb_share_tiles(gb_member self, int64_t rows, int64_t cols,
                                          int64_t longest)
{
    return (gb_tile_runs){gb_share_start(self, rows * cols), gb_share_end(self, rows * cols), cols,
                          longest};
}

static inline bool gb_next_run(gb_tile_runs *runs, gb_tile_run *run)
{
    run->first = (gb_place){(int32_t)(runs->next / runs->cols), (int32_t)(runs->next % runs->cols)};
    run->count =
        (int32_t)gb_min(gb_min(runs->longest, runs->end - runs->next), runs->cols - run->first.col);
    runs->next += run->count;
    return run->count > 0;
}

#endif

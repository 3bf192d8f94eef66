/* Running one function on each thread of a team, and sharing out work among them. */
#ifndef GRIDBENCH_SUPPORT_TEAM_H
#define GRIDBENCH_SUPPORT_TEAM_H

#include <omp.h>
#include <stdint.h>

/* One thread of a team. */
typedef struct gb_member {
    int32_t index;     /* from 0 */
    int32_t team_size; /* the threads that OpenMP granted, which may be fewer than were asked for */
} gb_member;

/* The calling thread, within a parallel region. */
static inline gb_member gb_this_member(void)
{
    return (gb_member){omp_get_thread_num(), omp_get_num_threads()};
}

/* Calls `work` on up to `threads` threads, and returns how many. With one, it opens no parallel
 * region. */
static inline int32_t gb_team_run(int32_t threads, void (*work)(void *context, gb_member self),
                                  void *context)
{
    int32_t team_size = 1;
    if (threads == 1) {
        work(context, (gb_member){0, 1});
        return team_size;
    }
#pragma omp parallel num_threads(threads)
    {
        const gb_member self = gb_this_member();
        if (self.index == 0) {
            team_size = self.team_size;
        }
        work(context, self);
    }
    return team_size;
}

/* A member's contiguous share of `total` items runs from gb_share_start up to gb_share_end. */
static inline int64_t gb_share_start(gb_member self, int64_t total)
{
    return total * self.index / self.team_size;
}

static inline int64_t gb_share_end(gb_member self, int64_t total)
{
    return total * (self.index + 1) / self.team_size;
}

#endif

/* A barrier for a team of threads that synchronises thousands of times in one search.
 *
 * It spins, since the others are usually a fraction of a microsecond away, and then yields, since
 * the thread it waits for may need this very core. OpenMP's own barrier makes a system call or
 * sleeps, depending on the runtime and its environment, which would leak into every timing. */
#ifndef GRIDBENCH_SUPPORT_BARRIER_H
#define GRIDBENCH_SUPPORT_BARRIER_H

#include <sched.h>
#include <stdatomic.h>
#include <stdint.h>

/* All zero is ready for use. The team may change size between one use and the next. */
typedef struct gb_barrier {
    _Alignas(64) atomic_int arrived;
    atomic_uint generation;
} gb_barrier;

/* One turn of a waiting loop; `turns` starts at 0. */
static inline void gb_spin(int32_t *turns)
{
    enum { SPINS_BEFORE_YIELDING = 32 };
    if (*turns >= SPINS_BEFORE_YIELDING) {
        sched_yield();
        return;
    }
    ++*turns;
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

/* Returns when `team` threads have called it. What each wrote before is then visible to all. */
static inline void gb_barrier_wait(gb_barrier *barrier, int32_t team)
{
    if (team == 1) {
        return;
    }
    const unsigned generation = atomic_load_explicit(&barrier->generation, memory_order_relaxed);
    if (atomic_fetch_add_explicit(&barrier->arrived, 1, memory_order_acq_rel) == team - 1) {
        atomic_store_explicit(&barrier->arrived, 0, memory_order_relaxed);
        atomic_store_explicit(&barrier->generation, generation + 1, memory_order_release);
        return;
    }
    int32_t turns = 0;
    while (atomic_load_explicit(&barrier->generation, memory_order_acquire) == generation) {
        gb_spin(&turns);
    }
}

#endif

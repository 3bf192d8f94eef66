/* Small blocks come from the heap and large ones straight from the system, on huge pages. This is
 * the only file of the library that asks for anything beyond POSIX, and it works without. */
#include "kernels/core/arena.h"

#include <sys/mman.h>

#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

enum {
    ALIGNMENT = 128, /* some kernels keep their threads a pair of cache lines apart */
    HUGE_PAGE = 2 << 20,
    /* Arrays that all began on a huge page would map equal indices to the same cache sets. So
     * each starts a page and six cache lines further in than the last. */
    STAGGER = 4096 + 3 * ALIGNMENT,
    STAGGER_STEPS = 13,
#ifdef GB_ADDRESS_SANITIZER
    MIN_MAPPED_BYTES = 256 << 20 /* the sanitizer guards only the heap */
#else
    MIN_MAPPED_BYTES = 1 << 20
#endif
};

typedef struct gb_arena_block {
    struct gb_arena_block *next;
    void *start;
    size_t mapped_bytes; /* 0 if it came from the heap */
} gb_arena_block;

static bool add_block(gb_arena *arena, void *start, size_t mapped_bytes)
{
    gb_arena_block *block = malloc(sizeof *block);
    if (block == NULL) {
        return false;
    }
    block->start = start;
    block->mapped_bytes = mapped_bytes;
    block->next = atomic_exchange(&arena->blocks, block);
    return true;
}

static void *from_heap(gb_arena *arena, size_t bytes)
{
    void *start = NULL;
    if (posix_memalign(&start, ALIGNMENT, bytes > 0 ? bytes : 1) != 0) {
        return NULL;
    }
    if (!add_block(arena, start, 0)) {
        free(start);
        return NULL;
    }
    return memset(start, 0, bytes);
}

static void *from_system(gb_arena *arena, size_t bytes, int flags)
{
    void *start =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    if (start == MAP_FAILED) {
        return NULL;
    }
    if (!add_block(arena, start, bytes)) {
        munmap(start, bytes);
        return NULL;
    }
    return start;
}

static void *on_huge_pages(gb_arena *arena, size_t bytes)
{
    const size_t offset =
        (size_t)(atomic_fetch_add(&arena->block_count, 1) % STAGGER_STEPS) * STAGGER;
    if (bytes > SIZE_MAX / 2) {
        return NULL;
    }
    char *start = from_system(arena, offset + bytes + 2 * (size_t)HUGE_PAGE, 0);
    if (start == NULL) {
        return NULL;
    }
    start += (HUGE_PAGE - (uintptr_t)start % HUGE_PAGE) % HUGE_PAGE;
#ifdef MADV_HUGEPAGE
    /* A last page that would be less than half used stays small. This is advice: it may fail. */
    madvise(start, (offset + bytes + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return start + offset;
}

void *gb_arena_allocate(gb_arena *arena, size_t bytes, size_t margin)
{
    const uint64_t before = atomic_fetch_add(&arena->bytes, bytes);
    const size_t whole = bytes + 2 * margin;
    char *start = NULL;
    if (arena->limit == 0 || (bytes <= arena->limit && before <= arena->limit - bytes)) {
        start = bytes < MIN_MAPPED_BYTES ? from_heap(arena, whole) : on_huge_pages(arena, whole);
    }
    if (start == NULL) {
        atomic_fetch_sub(&arena->bytes, bytes);
        return NULL;
    }
    return start + margin;
}

static void *allocate(gb_allocator *self, size_t bytes)
{
    return gb_arena_allocate((gb_arena *)self, bytes, 0);
}

void gb_arena_init(gb_arena *arena, uint64_t limit)
{
    arena->allocator.allocate = allocate;
    arena->limit = limit;
    atomic_init(&arena->bytes, 0);
    atomic_init(&arena->block_count, 0);
    atomic_init(&arena->blocks, NULL);
}

void *gb_arena_reserve(gb_arena *arena, size_t bytes, size_t margin)
{
    const size_t whole = bytes + 2 * margin;
    char *start = bytes < MIN_MAPPED_BYTES ? from_heap(arena, whole)
                                           : from_system(arena, whole, MAP_NORESERVE);
    return start != NULL ? start + margin : NULL;
}

void gb_arena_free(gb_arena *arena)
{
    gb_arena_block *block = atomic_exchange(&arena->blocks, NULL);
    while (block != NULL) {
        gb_arena_block *next = block->next;
        if (block->mapped_bytes > 0) {
            munmap(block->start, block->mapped_bytes);
        } else {
            free(block->start);
        }
        free(block);
        block = next;
    }
    atomic_store(&arena->bytes, 0);
}

/* The slow path of a growing array. */
#include "kernels/support/list.h"

enum { MIN_CAPACITY = 16 };

gb_list gb_list_grown(const gb_setup *setup, gb_list list, int64_t extra, size_t size)
{
    const int64_t capacity = 2 * (list.count + extra) + MIN_CAPACITY;
    void *items = gb_allocate(setup, capacity, size);
    if (items == NULL) {
        return list;
    }
    if (list.count > 0) {
        memcpy(items, list.items, (size_t)list.count * size);
    }
    return (gb_list){items, list.count, capacity};
}

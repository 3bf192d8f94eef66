/* The halo exchange: each superstep, one message to the rank above and one to the rank below,
 * however many strips a rank has. strip_search.c says what is in them. */
#ifndef GRIDBENCH_BENCH_MPI_EXCHANGE_H
#define GRIDBENCH_BENCH_MPI_EXCHANGE_H

#include <stddef.h>

#include "bench/mpi/ring.h"

typedef enum gb_direction { GB_UPWARD, GB_DOWNWARD, GB_DIRECTION_COUNT } gb_direction;

/* A list that grows: a message, or the nodes of a level. Starts as {0}; free its `items`. */
typedef struct gb_words {
    uint32_t *items;
    size_t count, capacity;
} gb_words;

/* Makes room for `count` more words, and returns the place of the first. Never NULL. */
uint32_t *gb_words_reserve(gb_words *words, size_t count);

/* Starts as {0}. Messages are indexed by the way that they travel. */
typedef struct gb_exchange {
    gb_words outgoing[GB_DIRECTION_COUNT], incoming[GB_DIRECTION_COUNT];
    int64_t messages_sent, bytes_sent;
} gb_exchange;

/* Sends and empties `outgoing`, and fills `incoming`. Waits for the two neighbours only. */
void gb_exchange_halos(gb_exchange *exchange, const gb_ring *ring);

void gb_exchange_free(gb_exchange *exchange);

#endif

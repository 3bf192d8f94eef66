/* Carries messages between neighbouring ranks. */
#include "bench/mpi/exchange.h"

#include <glib.h>
#include <limits.h>
#include <stdlib.h>

#include "bench/support/messages.h"

uint32_t *gb_words_reserve(gb_words *words, size_t count)
{
    const size_t needed = words->count + count;
    if (needed >= words->capacity) {
        words->capacity = needed + needed / 2 + 1;
        words->items = g_realloc_n(words->items, words->capacity, sizeof *words->items);
    }
    return words->items + words->count;
}

static int length_of(const gb_words *message)
{
    if (message->count > INT_MAX) {
        gb_warn("a halo of %zu cells is too large for one message; use more ranks", message->count);
        MPI_Abort(MPI_COMM_WORLD, GB_EXIT_USAGE);
    }
    return (int)message->count;
}

static void receive(gb_words *message, int rank, int tag)
{
    MPI_Status status;
    int count = 0;
    MPI_Probe(rank, tag, MPI_COMM_WORLD, &status);
    MPI_Get_count(&status, MPI_UINT32_T, &count);
    message->count = 0;
    MPI_Recv(gb_words_reserve(message, (size_t)count), count, MPI_UINT32_T, rank, tag,
             MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    message->count = (size_t)count;
}

/* A lone rank is its own neighbour, and need not copy anything. */
static void deliver_to_self(gb_exchange *exchange)
{
    for (int direction = 0; direction < GB_DIRECTION_COUNT; direction++) {
        const gb_words spare = exchange->incoming[direction];
        exchange->incoming[direction] = exchange->outgoing[direction];
        exchange->outgoing[direction] = (gb_words){spare.items, 0, spare.capacity};
    }
}

void gb_exchange_halos(gb_exchange *exchange, const gb_ring *ring)
{
    if (ring->size == 1) {
        deliver_to_self(exchange);
        return;
    }
    gb_words *up = &exchange->outgoing[GB_UPWARD], *down = &exchange->outgoing[GB_DOWNWARD];
    MPI_Request sends[2];
    MPI_Isend(up->items, length_of(up), MPI_UINT32_T, ring->above, GB_UPWARD, MPI_COMM_WORLD,
              &sends[0]);
    MPI_Isend(down->items, length_of(down), MPI_UINT32_T, ring->below, GB_DOWNWARD, MPI_COMM_WORLD,
              &sends[1]);
    receive(&exchange->incoming[GB_UPWARD], ring->below, GB_UPWARD);
    receive(&exchange->incoming[GB_DOWNWARD], ring->above, GB_DOWNWARD);
    MPI_Wait(&sends[0], MPI_STATUS_IGNORE);
    MPI_Wait(&sends[1], MPI_STATUS_IGNORE);
    exchange->messages_sent += 2;
    exchange->bytes_sent += (int64_t)((up->count + down->count) * sizeof(uint32_t));
    up->count = down->count = 0;
}

void gb_exchange_free(gb_exchange *exchange)
{
    for (int direction = 0; direction < GB_DIRECTION_COUNT; direction++) {
        g_free(exchange->outgoing[direction].items);
        g_free(exchange->incoming[direction].items);
    }
    *exchange = (gb_exchange){0};
}

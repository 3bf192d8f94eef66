/* Kernels for the tests of `sweep`, each with one fault or habit. They are for the `open` grid
 * alone, where a distance is the sum of the differences of the coordinates. */

#include <gridbench/kernel.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#ifndef PAUSE_MS
#define PAUSE_MS 0
#endif

typedef struct memory {
    const gb_grid *grid;
    int64_t calls;
    gb_cell source, target; /* of the first call */
    long pause_ms;
} memory;

static void pause_for(long milliseconds)
{
    if (milliseconds > 0) {
        nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
    }
}

static void note_process(const char *path)
{
    FILE *file = fopen(path, "w");
    if (file != NULL) {
        fprintf(file, "%ld\n", (long)getpid());
        fclose(file);
    }
}

static gb_status prepare(const gb_setup *setup, void **state, gb_error *error)
{
    memory *made = gb_allocate(setup, 1, sizeof *made);
    if (made == NULL) {
        return gb_out_of_memory(error);
    }
    *made = (memory){.grid = setup->grid, .pause_ms = PAUSE_MS};
    *state = made;
    return GB_OK;
}

/* Slow in every other process, which it counts by the length of a file. */
static gb_status prepare_fitfully(const gb_setup *setup, void **state, gb_error *error)
{
    const gb_status status = prepare(setup, state, error);
    FILE *tally = fopen("tally", "a");
    if (status == GB_OK && tally != NULL) {
        fputc('|', tally);
        ((memory *)*state)->pause_ms = ftell(tally) % 2 == 0 ? 30 : 3;
    }
    if (tally != NULL) {
        fclose(tally);
    }
    return status;
}

/* Leaves its process's number in a file, and another file if it is allowed to finish. */
static gb_status prepare_slowly(const gb_setup *setup, void **state, gb_error *error)
{
    note_process("preparing");
    pause_for(8000);
    note_process("prepared");
    return prepare(setup, state, error);
}

static gb_status answer(memory *self, gb_cell source, gb_cell target, gb_result *result)
{
    const int64_t cols = self->grid->cols;
    for (int64_t i = 0; result->field != NULL && i < gb_grid_cells(self->grid); i++) {
        result->field[i] = (int32_t)(llabs(i / cols - source.row) + llabs(i % cols - source.col));
    }
    result->distance = llabs(target.row - source.row) + llabs(target.col - source.col);
    result->reached = 1;
    self->calls++;
    pause_for(self->pause_ms);
    return GB_OK;
}

static gb_status right(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    (void)error;
    return answer(state, request->sources[0], request->target, result);
}

static gb_status wrong(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    const gb_status status = right(state, request, result, error);
    result->distance++;
    if (result->field != NULL) {
        result->field[1]++;
    }
    return status;
}

static gb_status once(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    return ((memory *)state)->calls == 0 ? right(state, request, result, error) : GB_OK;
}

static gb_status stale(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    (void)error;
    memory *self = state;
    if (self->calls == 0) {
        self->source = request->sources[0];
        self->target = request->target;
    }
    return answer(self, self->source, self->target, result);
}

/* Always right, but it works only when the source is not the last one. */
static gb_status caches(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    memory *self = state;
    const gb_cell source = request->sources[0];
    const bool known = self->calls > 0 && memcmp(&source, &self->source, sizeof source) == 0;
    self->pause_ms = known ? 0 : 20;
    self->source = source;
    return right(state, request, result, error);
}

static gb_status crashes(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    right(state, request, result, error);
    abort();
}

static gb_status exits(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    right(state, request, result, error);
    exit(0);
}

/* Leaves its process's number in a file. */
static gb_status hangs(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    note_process("hanging");
    pause_for(60000);
    return right(state, request, result, error);
}

/* Takes a gibibyte at most, should nothing stop it. */
static gb_status hogs(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    enum { PIECES = 256, PIECE_BYTES = 4 << 20 };
    static char *volatile pieces[PIECES];
    for (int i = 0; i < PIECES && (pieces[i] = malloc(PIECE_BYTES)) != NULL; i++) {
        memset(pieces[i], 1, PIECE_BYTES);
        pause_for(2);
    }
    return hangs(state, request, result, error);
}

static gb_status writes(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    *(volatile uint64_t *)((memory *)state)->grid->walls = 2;
    return right(state, request, result, error);
}

static gb_status prints(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    puts("chatter");
    fflush(stdout);
    return right(state, request, result, error);
}

/* Once, leaves neither the worker nor the sweep able to write a file, as a full disk does. */
static gb_status fills(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    if (access("taken", F_OK) != 0 && rename("out/.work", "taken") != 0) {
        abort();
    }
    return right(state, request, result, error);
}

static gb_status stops(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    raise(SIGSTOP);
    return right(state, request, result, error);
}

static gb_status naps(void *state, const gb_request *request, gb_result *result, gb_error *error)
{
    pause_for(30);
    return right(state, request, result, error);
}

static gb_status overruns(void *state, const gb_request *request, gb_result *result,
                          gb_error *error)
{
    result->field[gb_grid_cells(((memory *)state)->grid)] = 0;
    return right(state, request, result, error);
}

/* Only in a timed call, and before the field. */
static gb_status underruns(void *state, const gb_request *request, gb_result *result,
                           gb_error *error)
{
    if (((memory *)state)->calls == 1) {
        result->field[-1] = 0;
    }
    return right(state, request, result, error);
}

static gb_status claims_threads(void *state, const gb_request *request, gb_result *result,
                                gb_error *error)
{
    result->threads = 99;
    return right(state, request, result, error);
}

static gb_status miscounts(void *state, const gb_request *request, gb_result *result,
                           gb_error *error)
{
    const gb_status status = right(state, request, result, error);
    result->reached = INT64_MAX;
    return status;
}

static gb_status declines(void *state, const gb_request *request, gb_result *result,
                          gb_error *error)
{
    right(state, request, result, error);
    return GB_FAIL(error, GB_UNSUPPORTED, "not this query");
}

#define KERNEL(title, preparer, searcher, limit)                                                   \
    &(const gb_kernel)                                                                             \
    {                                                                                              \
        .abi_version = GB_ABI_VERSION, .size = sizeof(gb_kernel), .name = (title),                 \
        .description = (title), .problems = GB_BIT(GB_GRID4),                                      \
        .queries = GB_BIT(GB_PAIR) | GB_BIT(GB_FIELD), .exact = true, .prepare = (preparer),       \
        .search = (searcher), .max_cells = (limit)                                                 \
    }

GB_PLUGIN(KERNEL("right", prepare, right, 0), KERNEL("narrow", prepare, right, 100),
          KERNEL("fitful", prepare_fitfully, right, 0), KERNEL("wrong", prepare, wrong, 0),
          KERNEL("once", prepare, once, 0), KERNEL("stale", prepare, stale, 0),
          KERNEL("caches", prepare, caches, 0), KERNEL("crashes", prepare, crashes, 0),
          KERNEL("exits", prepare, exits, 0), KERNEL("hangs", prepare, hangs, 0),
          KERNEL("hogs", prepare, hogs, 0), KERNEL("writes", prepare, writes, 0),
          KERNEL("prints", prepare, prints, 0), KERNEL("fills", prepare, fills, 0),
          KERNEL("stops", prepare, stops, 0), KERNEL("naps", prepare, naps, 0),
          KERNEL("overruns", prepare, overruns, 0), KERNEL("underruns", prepare, underruns, 0),
          KERNEL("claims-threads", prepare, claims_threads, 0),
          KERNEL("miscounts", prepare, miscounts, 0), KERNEL("declines", prepare, declines, 0),
          KERNEL("slow-to-prepare", prepare_slowly, right, 0));

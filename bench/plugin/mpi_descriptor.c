/* The options and the memory of `mpi-bfs`, known before any rank is started. */
#include "bench/plugin/mpi_descriptor.h"

#include "bench/support/parse.h"

enum { DEEPEST_HALO = 4096 };

gb_status gb_mpi_options_read(const gb_option *given, int32_t count, gb_mpi_options *options,
                              gb_error *error)
{
    *options = (gb_mpi_options){0};
    gb_status status = GB_OK;
    for (int32_t i = 0; status == GB_OK && i < count; i++) {
        const char *key = given[i].key, *value = given[i].value;
        if (strcmp(key, "strip") == 0) {
            status = gb_parse_integer(key, value, 1, INT32_MAX, &options->strip, error);
        } else if (strcmp(key, "halo") == 0) {
            status = gb_parse_integer(key, value, 1, DEEPEST_HALO, &options->halo, error);
        }
    }
    return status;
}

static gb_status check_options(const gb_setup *setup, void **state, gb_error *error)
{
    (void)state;
    gb_mpi_options options;
    return gb_mpi_options_read(setup->options, setup->option_count, &options, error);
}

/* A mark and a distance for each cell, halos included, even for a pair. The caller adds the
 * distances of a field. */
static uint64_t estimate_bytes(const gb_setup *setup)
{
    enum { BYTES_PER_CELL = 6 };
    const uint64_t output = setup->query == GB_FIELD ? sizeof(int32_t) : 0;
    return (uint64_t)gb_grid_cells(setup->grid) * (BYTES_PER_CELL - output);
}

const gb_kernel gb_mpi_kernel = {
    .abi_version = GB_ABI_VERSION,
    .size = sizeof(gb_kernel),
    .name = "mpi-bfs",
    .description = "distributed level-synchronous BFS on MPI ranks",
    .problems = GB_BIT(GB_GRID4) | GB_BIT(GB_GRID8),
    .queries = GB_BIT(GB_PAIR) | GB_BIT(GB_FIELD),
    .exact = true,
    .prepare = check_options,
    .option_keys = "strip halo",
    .estimate_bytes = estimate_bytes,
};

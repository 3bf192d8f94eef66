/* The sources and the target that `solve` is asked about. */
#ifndef GRIDBENCH_BENCH_CLI_ENDPOINTS_H
#define GRIDBENCH_BENCH_CLI_ENDPOINTS_H

#include <gridbench/kernel.h>

#include "bench/support/flags.h"
#include "datasets/load.h"

/* From --from and --to, else the map's marks, else its corners. Reads only the grid's shape.
 * request->sources is for g_free, even after an error. Errors: GB_INVALID. */
gb_status gb_read_endpoints(const gb_arguments *arguments, const gb_setup *setup, const gb_map *map,
                            gb_request *request, gb_error *error);

/* Says on stderr which endpoints are walls, since that is the usual reason for "no route". */
void gb_note_blocked_endpoints(const gb_setup *setup, const gb_request *request);

#endif

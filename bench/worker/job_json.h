/* The JSON that job files and result files share.
 *
 * `sweep --against` runs the worker of another release, so members are only ever added, and readers
 * ignore those that they do not know. GB_JOB_FORMAT changes only if an older worker would misread.
 */
#ifndef GRIDBENCH_BENCH_WORKER_JOB_JSON_H
#define GRIDBENCH_BENCH_WORKER_JOB_JSON_H

#include "bench/support/json.h"

enum { GB_JOB_FORMAT = 1 };

/* Any bytes as a JSON string, and NULL as null. A path need not be UTF-8, so '%' and every byte
 * outside ASCII travel as %XX. */
json_t *gb_job_json_encode(const char *bytes);

/* The reverse, for g_free; NULL for anything but such a string. */
char *gb_job_json_decode(const json_t *string);

/* NULL, with GB_INVALID, if the file is missing, damaged, or of a newer format. */
json_t *gb_job_json_load(const char *path, gb_error *error);

#endif

/* What is said about a mistyped word. */
#ifndef GRIDBENCH_BENCH_SUPPORT_SUGGESTIONS_H
#define GRIDBENCH_BENCH_SUPPORT_SUGGESTIONS_H

#include <glib.h>
#include <gridbench/status.h>

/* Fails with "unknown KIND 'word'; did you mean ...? The choices are ...". Always GB_INVALID. */
gb_status gb_refuse_unknown(const char *kind, const char *word, const GPtrArray *choices,
                            gb_error *error);

#endif

/* The table of metrics, as data. */
#include "bench/record/metrics.h"

#define DESCRIBE(id, key, kind, in_unit, combined, ...)                                            \
    {.member.name = #key,                                                                          \
     .member.type = GB_TYPE_##kind,                                                                \
     .member.offset = offsetof(gb_measurements, key),                                              \
     .unit = (in_unit),                                                                            \
     .combination = (combined),                                                                    \
     __VA_ARGS__},

const gb_metric gb_metrics[GB_METRIC_COUNT] = {GB_METRICS(DESCRIBE)};

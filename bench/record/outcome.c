/* How a run of a kernel ended. */
#include "bench/record/outcome.h"

const char *const gb_outcome_names[GB_OUTCOME_COUNT + 1] = {
    "ok", "wrong", "crashed", "timeout", "out-of-memory", "skipped", NULL};

gb_outcome gb_outcome_of(gb_status status)
{
    switch (status) {
    case GB_OK:
        return GB_OUTCOME_OK;
    case GB_WRONG:
        return GB_OUTCOME_WRONG;
    case GB_NO_MEMORY:
        return GB_OUTCOME_OUT_OF_MEMORY;
    case GB_UNSUPPORTED:
    case GB_TOO_LARGE:
        return GB_OUTCOME_SKIPPED;
    default: /* a plugin may return any number */
        return GB_OUTCOME_CRASHED;
    }
}

/* Reading the --kernel of `solve` and `check`. */
#include "bench/cli/common_flags.h"

gb_status gb_read_kernel(gb_catalog *catalog, const char *text, gb_kernel_choice *choice,
                         gb_error *error)
{
    const gb_status status = gb_catalog_resolve(catalog, text, choice, error);
    if (status == GB_OK && choice->entry->origin == GB_ORIGIN_PROGRAM) {
        return GB_FAIL(
            error, GB_UNSUPPORTED,
            "%s runs only in a sweep, which verifies it too: gridbench sweep --kernel %s "
            "--ranks 1,2",
            choice->spec.name, choice->spec.name);
    }
    return status;
}

/* Formats the error that stops the reading of a file. */
#include "datasets/formats/read_error.h"

#include <inttypes.h>

void gb_read_error_set(gb_read_error *error, gb_status status, gb_location location,
                       const char *format, ...)
{
    char message[sizeof error->first.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (error->first.status != GB_OK) {
        return;
    }
    if (location.line == 0) {
        gb_describe_error(&error->first, status, "%s: %s", error->file_name, message);
    } else {
        gb_describe_error(&error->first, status, "%s: line %" PRId64 ", column %" PRId64 ": %s",
                          error->file_name, location.line, location.column, message);
    }
}

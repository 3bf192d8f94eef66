/* Status codes, and the one error type that carries a message. */
#ifndef GRIDBENCH_STATUS_H
#define GRIDBENCH_STATUS_H

#include <stdarg.h>
#include <stdio.h>

/* Marks the functions that libgridbench exports, with C linkage for C++ callers. */
#ifdef __cplusplus
#define GB_API extern "C" __attribute__((visibility("default")))
#else
#define GB_API extern __attribute__((visibility("default")))
#endif

typedef enum gb_status {
    GB_OK = 0,      /* done; "no route" is an answer, so it is GB_OK too */
    GB_INVALID,     /* a bad argument or bad input */
    GB_UNSUPPORTED, /* the kernel or the CPU lacks what was asked for */
    GB_NO_MEMORY,   /* an allocation failed, or would pass the limit */
    GB_TOO_LARGE,   /* an index or a distance would not fit */
    GB_WRONG,       /* the verifier rejected an answer */
    GB_SYSTEM       /* a file or a process failed; never returned by libgridbench itself */
} gb_status;

/* Filled only on failure. Every function that takes one also accepts NULL. */
typedef struct gb_error {
    gb_status status;
    char message[1024];
} gb_error;

/* Writes a printf-style message into `error`. Inline, so that a plugin links against nothing. */
__attribute__((format(printf, 3, 4))) static inline void
gb_describe_error(gb_error *error, gb_status status, const char *format, ...)
{
    if (error != NULL) {
        va_list arguments;
        va_start(arguments, format);
        error->status = status;
        vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
}

/* `return GB_FAIL(error, GB_INVALID, "row %d is ragged", row);` A macro, because static analysers
 * do not follow a value through a variadic function. `status` is evaluated twice. */
#define GB_FAIL(error, status, ...) (gb_describe_error((error), (status), __VA_ARGS__), (status))

#endif

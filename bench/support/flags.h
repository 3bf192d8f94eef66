/* A flag is one line of a table: its name, type, range, default and help. The command line and a
 * preset's keys fill the same gb_arguments, whose values are checked once against the table and can
 * then be read, by name, without failing. */
#ifndef GRIDBENCH_BENCH_SUPPORT_FLAGS_H
#define GRIDBENCH_BENCH_SUPPORT_FLAGS_H

#include <glib.h>
#include <gridbench/status.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum gb_flag_type {
    GB_FLAG_TEXT,
    GB_FLAG_INTEGER,  /* from `least` to `most`; or one of `choices`; or what `parse` makes of it */
    GB_FLAG_NUMBER,   /* from `least` to `most` */
    GB_FLAG_FRACTION, /* "5%" or "0.05", up to `most` */
    GB_FLAG_BYTES     /* "8G" */
} gb_flag_type;

/* What a flag of `sweep` is about. */
typedef enum gb_flag_scope {
    GB_SCOPE_PART, /* it chooses the cases and kernels of one part of a preset */
    GB_SCOPE_ROW,  /* a number that each row takes from its part, and that its worker can read */
    GB_SCOPE_SWEEP /* the sweep as a whole, so a preset has it only at the top level */
} gb_flag_scope;

/* Only `name` and `help` are needed. A table of flags ends with {0}. */
typedef struct gb_flag {
    const char *name;  /* without the dashes: "max-memory" */
    const char *value; /* its value as the help shows it, "RxC"; NULL for a switch */
    const char *help;  /* one sentence, with the default */
    char letter;       /* a short form */
    bool repeatable;   /* otherwise a second value is refused */
    bool list;         /* its value is items between commas, and it is repeatable too */

    gb_flag_type type;
    const char *fallback;       /* the default, as a user would write it */
    double least, most;         /* a `most` of 0 is no limit */
    int64_t step;               /* if not 0, "A..B" in a list is A, A * step, and so on up to B */
    int64_t (*all)(void);       /* the number that the word "all" stands for */
    const char *const *choices; /* the word for each number from 0, ended by NULL */
    gb_status (*parse)(const char *text, int64_t *value, gb_error *error); /* or checks a text */

    /* The rest is for the flags of `sweep`. */
    gb_flag_scope scope;
    bool changes_times;  /* with GB_SCOPE_SWEEP: another value makes it another sweep */
    const char *job_key; /* with GB_SCOPE_ROW: its name in a job file, if not `name` */
    bool (*names_file)(const char *text); /* if so, a preset's own folder is looked in first */
    const char *replaces; /* "a b": flags that a preset loses where this one is given on top */
} gb_flag;

/* The flag of that name, or NULL. */
const gb_flag *gb_flag_find(const gb_flag *flags, const char *name);

/* Whether the flag takes this value. Errors: GB_INVALID, naming the flag and what it takes. */
gb_status gb_flag_check(const gb_flag *flag, const char *text, gb_error *error);

typedef struct gb_arguments {
    const gb_flag *flags;
    GPtrArray *values;   /* a list of strings for each flag; a switch holds "true" or "false" */
    GPtrArray *operands; /* the words that are not flags */
} gb_arguments;

/* Starts with no values. The table, which may be NULL, must outlive the arguments. */
gb_arguments *gb_arguments_new(const gb_flag *flags);
void gb_arguments_free(gb_arguments *arguments);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gb_arguments, gb_arguments_free)

/* In the calls below, `name` must be in the table. */

/* Adds a value, unchecked. A switch takes NULL, or a word such as "true" or "no".
 * Errors: GB_INVALID (a second value for a flag that takes one). */
gb_status gb_arguments_add(gb_arguments *arguments, const char *name, const char *value,
                           gb_error *error);

/* Checks every value with gb_flag_check. */
gb_status gb_arguments_check(const gb_arguments *arguments, gb_error *error);

/* Gives a flag this one value, or with NULL none. */
void gb_arguments_set(gb_arguments *arguments, const char *name, const char *value);
void gb_arguments_set_number(gb_arguments *arguments, const char *name, double value);

/* Takes the values of each flag that `overrides` has, and drops those that the flag `replaces`. */
void gb_arguments_override(gb_arguments *arguments, const gb_arguments *overrides);

/* What was given: whether anything; the last value or NULL; all the values, in order. */
bool gb_arguments_given(const gb_arguments *arguments, const char *name);
const char *gb_arguments_value(const gb_arguments *arguments, const char *name);
const GPtrArray *gb_arguments_values(const gb_arguments *arguments, const char *name);

/* The rest read checked arguments. A flag that was not given has its default, or else 0. */

bool gb_arguments_switch(const gb_arguments *arguments, const char *name);
int64_t gb_arguments_integer(const gb_arguments *arguments, const char *name); /* or bytes */
double gb_arguments_number(const gb_arguments *arguments, const char *name);   /* or a fraction */

/* The items of a list, as a new list of strings: --kernel a,b --kernel c gives three. */
GPtrArray *gb_arguments_items(const gb_arguments *arguments, const char *name);

/* The items of a list as a new array of int64_t, in order and each once, with ranges filled in. */
GArray *gb_arguments_integers(const gb_arguments *arguments, const char *name);

#endif

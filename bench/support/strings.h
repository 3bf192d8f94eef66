/* The few jobs on strings that GLib has no single call for. A list of strings is a GPtrArray that
 * owns them. */
#ifndef GRIDBENCH_BENCH_SUPPORT_STRINGS_H
#define GRIDBENCH_BENCH_SUPPORT_STRINGS_H

#include <glib.h>
#include <stdbool.h>

GPtrArray *gb_strings_new(void);

G_GNUC_PRINTF(2, 3) void gb_strings_add(GPtrArray *list, const char *format, ...);

/* Adds the parts between separators, without the spaces around them. Empty parts are dropped. */
void gb_strings_split(GPtrArray *list, const char *text, const char *separator);

/* Adds the words of "srun -J 'my job'" as a shell would split them, expanding nothing.
 * False if a quote is left open. */
bool gb_strings_split_words(GPtrArray *list, const char *text);

bool gb_strings_contain(const GPtrArray *list, const char *string);
void gb_strings_sort(GPtrArray *list);
char *gb_strings_join(const GPtrArray *list, const char *separator);

/* The index of the string in the list, to which a copy is added if it is not there. */
size_t gb_strings_index(GPtrArray *list, const char *string);

/* Appends `item`, after `separator` unless the text is empty. */
void gb_append_item(GString *text, const char *separator, const char *item);

/* Appends one word of a command for people to paste into a shell, quoted only if it needs that. */
void gb_append_shell_word(GString *command, const char *word);

/* The ending of a regular plural: "" for 1, otherwise "s". */
static inline const char *gb_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

#endif

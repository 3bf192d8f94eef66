/* The few jobs on strings that GLib has no single call for. */
#include "bench/support/strings.h"

#include <string.h>

GPtrArray *gb_strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void gb_strings_add(GPtrArray *list, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(list, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void gb_strings_split(GPtrArray *list, const char *text, const char *separator)
{
    g_auto(GStrv) parts = g_strsplit(text, separator, -1);
    for (char **part = parts; *part != NULL; part++) {
        if (*g_strstrip(*part) != '\0') {
            g_ptr_array_add(list, g_strdup(*part));
        }
    }
}

bool gb_strings_split_words(GPtrArray *list, const char *text)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, &cause)) {
        return cause->code == G_SHELL_ERROR_EMPTY_STRING;
    }
    for (char **word = words; *word != NULL; word++) {
        g_ptr_array_add(list, g_strdup(*word));
    }
    return true;
}

bool gb_strings_contain(const GPtrArray *list, const char *string)
{
    return g_ptr_array_find_with_equal_func((GPtrArray *)list, string, g_str_equal, NULL);
}

size_t gb_strings_index(GPtrArray *list, const char *string)
{
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(list, string, g_str_equal, &index)) {
        return index;
    }
    g_ptr_array_add(list, g_strdup(string));
    return list->len - 1;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void gb_strings_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, compare_strings);
}

char *gb_strings_join(const GPtrArray *list, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++) {
        g_string_append(g_string_append(text, i > 0 ? separator : ""), list->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

void gb_append_item(GString *text, const char *separator, const char *item)
{
    g_string_append(g_string_append(text, text->len > 0 ? separator : ""), item);
}

void gb_append_shell_word(GString *command, const char *word)
{
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=.,:/@%";
    const bool is_plain = word[0] != '\0' && word[strspn(word, plain)] == '\0';
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    gb_append_item(command, " ", quoted);
}

/* The memory of a workload. */
#include "bench/workload/workload.h"

static void clear_question(void *question)
{
    g_free((void *)((gb_question *)question)->request.sources);
}

GArray *gb_questions_new(void)
{
    GArray *questions = g_array_new(FALSE, FALSE, sizeof(gb_question));
    g_array_set_clear_func(questions, clear_question);
    return questions;
}

gb_cell *gb_questions_add(GArray *questions, int64_t source_count, gb_cell target)
{
    gb_cell *sources = g_new0(gb_cell, MAX(source_count, 1));
    const gb_question question = {.request = {sources, source_count, target}};
    g_array_append_val(questions, question);
    return sources;
}

gb_workload *gb_workload_new(const gb_key *key)
{
    gb_workload *workload = g_new(gb_workload, 1);
    *workload = (gb_workload){.key = *key,
                              .grids = g_array_new(FALSE, FALSE, sizeof(gb_workload_grid)),
                              .questions = gb_questions_new(),
                              .strings = g_string_chunk_new(1024)};
    return workload;
}

const char *gb_workload_keep(gb_workload *workload, const char *text)
{
    return text != NULL ? g_string_chunk_insert(workload->strings, text) : NULL;
}

void gb_workload_free(gb_workload *workload)
{
    if (workload != NULL) {
        g_array_unref(workload->grids);
        g_array_unref(workload->questions);
        g_string_chunk_free(workload->strings);
        gb_shared_file_close(&workload->shared);
        g_free(workload);
    }
}

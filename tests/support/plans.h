/* Plans made from the text of a preset. Include it after cmocka.h. */
#ifndef GRIDBENCH_TESTS_SUPPORT_PLANS_H
#define GRIDBENCH_TESTS_SUPPORT_PLANS_H

#include <string.h>

#include "bench/plan/planner.h"
#include "bench/plan/sweep_flags.h"
#include "bench/support/files.h"
#include "bench/support/strings.h"

typedef struct test_plan {
    gb_preset preset;
    gb_plan plan;
    gb_error error;
} test_plan;

/* Free it either way. */
static inline gb_status try_plan(test_plan *made, const char *yaml)
{
    g_autofree char *folder = NULL;
    assert_int_equal(gb_folder_create_temporary(&folder, NULL), GB_OK);
    g_autofree char *path = g_build_filename(folder, "test.yaml", NULL);
    assert_int_equal(gb_file_replace(path, yaml, strlen(yaml), NULL), GB_OK);
    g_autoptr(gb_arguments) command_line = gb_arguments_new(gb_sweep_flags);
    *made = (test_plan){0};
    const gb_status status = gb_preset_load(path, command_line, &made->preset, &made->error);
    gb_folder_remove(folder);
    return status == GB_OK ? gb_plan_make(&made->preset, &made->plan, &made->error) : status;
}

static inline void make_plan(test_plan *made, const char *yaml)
{
    if (try_plan(made, yaml) != GB_OK) {
        fail_msg("%s", made->error.message);
    }
}

static inline void free_plan(test_plan *made)
{
    gb_plan_free(&made->plan);
    gb_preset_free(&made->preset);
}

static inline const gb_planned_case *case_at(const test_plan *made, guint index)
{
    assert_true(index < made->plan.cases->len);
    return made->plan.cases->pdata[index];
}

static inline const gb_planned_row *row_named(const gb_planned_case *planned, const char *label)
{
    for (guint i = 0; i < planned->rows->len; i++) {
        g_autofree char *own = gb_planned_row_label(gb_planned_row_at(planned, i));
        if (strcmp(own, label) == 0) {
            return gb_planned_row_at(planned, i);
        }
    }
    fail_msg("there is no row %s", label);
    return gb_planned_row_at(planned, 0);
}

#endif

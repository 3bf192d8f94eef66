/* Builds the command that starts ranks, as a list of words that no shell ever sees. */
#include "bench/run/launcher.h"

#include "bench/support/strings.h"

static bool split(const char *launcher, GPtrArray *words)
{
    return gb_strings_split_words(words, launcher != NULL ? launcher : "mpirun");
}

gb_status gb_launcher_check(const char *launcher, gb_error *error)
{
    g_autoptr(GPtrArray) words = gb_strings_new();
    if (!split(launcher, words)) {
        return GB_FAIL(error, GB_INVALID, "--launcher: a quote is left open in: %s", launcher);
    }
    if (words->len == 0) {
        return GB_FAIL(error, GB_INVALID, "--launcher is empty; give a command, such as srun");
    }
    const char *name = words->pdata[0];
    g_autofree char *path = g_find_program_in_path(name);
    if (path == NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "cannot find '%s' to start the ranks; put it on PATH, or name another "
                       "command with --launcher",
                       name);
    }
    return GB_OK;
}

void gb_launcher_add_words(const char *launcher, int32_t ranks, GPtrArray *command)
{
    g_autoptr(GPtrArray) words = gb_strings_new();
    g_autofree char *count = g_strdup_printf("%d", (int)ranks);
    split(launcher, words);
    guint placed = 0;
    for (guint i = 0; i < words->len; i++) {
        GString *word = g_string_new(words->pdata[i]);
        placed += g_string_replace(word, "{ranks}", count, 0);
        g_ptr_array_add(command, g_string_free(word, FALSE));
    }
    if (placed == 0) {
        gb_strings_add(command, "-n");
        gb_strings_add(command, "%s", count);
    }
}

char **gb_launcher_set_variables(const char *launcher, char **environment)
{
    /* Open MPI refuses to run as root or with more ranks than cores, and binds ranks to cores only
     * when there are few, which would bend a scaling curve. These are variables and not flags so
     * that any other MPI ignores them. A user's own launcher, or own setting, is left as it is. */
    static const struct {
        const char *name, *value;
    } settings[] = {
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"OMPI_MCA_hwloc_base_binding_policy", "none"},
        {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"}, /* its name from version 5 */
    };
    for (size_t i = 0; launcher == NULL && i < G_N_ELEMENTS(settings); i++) {
        environment = g_environ_setenv(environment, settings[i].name, settings[i].value, FALSE);
    }
    return environment;
}

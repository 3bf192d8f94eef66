/* The code that a sweep times: this program, the plugins, and the old side of --against. */
#include "bench/plan/programs.h"

#include <inttypes.h>

#include "bench/plugin/module.h"
#include "bench/support/files.h"
#include "bench/support/process.h"
#include "bench/support/resources.h"
#include "bench/support/strings.h"
#include "datasets/names.h"

static gb_status identify(gb_plan *plan, gb_side side, const char *path, gb_error *error)
{
    uint64_t hash = 0;
    const gb_status status = gb_file_hash(path, &hash, error);
    plan->programs[side] =
        (gb_program){gb_plan_text(plan, "%s", path), gb_plan_text(plan, "%016" PRIx64, hash)};
    return status;
}

static gb_status load_plugins(gb_plan *plan, gb_side side, const GPtrArray *paths, gb_error *error)
{
    plan->catalogs[side] = gb_catalog_create();
    return gb_catalog_add_plugins(plan->catalogs[side], paths,
                                  gb_arguments_values(plan->flags, "plugin-flags"), error);
}

const gb_catalog_entry *gb_old_plugin_entry(const gb_plan *plan, const char *name)
{
    const gb_catalog *catalog = plan->catalogs[GB_SIDE_OLD];
    const gb_catalog_entry *entry = catalog != NULL ? gb_catalog_find(catalog, name) : NULL;
    return entry != NULL && entry->origin == GB_ORIGIN_PLUGIN ? entry : NULL;
}

static gb_status load_old_plugin(gb_plan *plan, const char *path, gb_error *error)
{
    const gb_status status =
        load_plugins(plan, GB_SIDE_OLD, gb_arguments_values(plan->flags, "against"), error);
    if (status != GB_OK) {
        return status;
    }
    const gb_catalog *catalog = plan->catalogs[GB_SIDE_NEW];
    for (size_t i = 0; i < gb_catalog_count(catalog); i++) {
        if (gb_old_plugin_entry(plan, gb_catalog_at(catalog, i)->kernel.name) != NULL) {
            return GB_OK;
        }
    }
    return GB_FAIL(error, GB_INVALID,
                   "--against: no kernel of %s has a namesake to be compared with; give the new "
                   "version with --plugin",
                   path);
}

static gb_status find_old_program(gb_plan *plan, const char *name, gb_error *error)
{
    g_autofree char *found =
        gb_path_exists(name) ? gb_path_absolute(name) : g_find_program_in_path(name);
    g_autoptr(GPtrArray) words = gb_strings_new();
    gb_strings_add(words, "%s", found != NULL ? found : name);
    gb_strings_split(words, "worker --help", " ");
    const gb_launch launch = {.words = words, .output_path = "/dev/null"};
    int wait_status = 0;
    if (found == NULL || gb_process_run(&launch, &wait_status, NULL) != GB_OK || wait_status != 0) {
        return GB_FAIL(error, GB_INVALID,
                       "--against: %s is neither a gridbench program nor a plugin (.c, .cpp or "
                       ".so); to judge two results folders, use `gridbench compare OLD NEW`",
                       name);
    }
    return identify(plan, GB_SIDE_OLD, found, error);
}

gb_status gb_plan_programs(gb_plan *plan, gb_error *error)
{
    g_autofree char *path = NULL;
    if (gb_program_path(&path, error) != GB_OK ||
        identify(plan, GB_SIDE_NEW, path, error) != GB_OK ||
        load_plugins(plan, GB_SIDE_NEW, gb_arguments_values(plan->flags, "plugin"), error) !=
            GB_OK) {
        return error->status;
    }
    const char *old = gb_arguments_value(plan->flags, "against");
    if (old == NULL) {
        return GB_OK;
    }
    return gb_module_needs_compiling(old) || gb_name_in(gb_path_extension(old), "so dylib")
               ? load_old_plugin(plan, old, error)
               : find_old_program(plan, old, error);
}

/* The `list` command. Each list is built as JSON, and its table is printed from that, so the two
 * cannot disagree. */
#include <gridbench/registry.h>

#include "bench/cli/commands.h"
#include "bench/cli/common_flags.h"
#include "bench/support/files.h"
#include "bench/support/json.h"
#include "bench/support/messages.h"
#include "bench/support/parse.h"
#include "bench/support/resources.h"
#include "bench/support/strings.h"
#include "datasets/generate.h"
#include "datasets/generators/generator_list.h"
#include "kernels/core/problem_descriptor.h"

static const gb_flag flags[] = {
    {.name = "json", .help = "Print a JSON array, with an object for each."},
    GB_PLUGIN_FLAGS,
    {0},
};

/* Any bytes as a JSON string, and NULL as null. */
static json_t *text_value(const char *text)
{
    return text != NULL ? gb_json_text(text) : json_null();
}

static json_t *problem_names(uint32_t set)
{
    json_t *names = json_array();
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        if ((set & GB_BIT(problem)) != 0) {
            json_array_append_new(names, json_string(gb_problem_describe(problem)->name));
        }
    }
    return names;
}

static json_t *query_names(uint32_t set)
{
    json_t *names = json_array();
    for (gb_query query = 0; query < GB_QUERY_COUNT; query++) {
        if ((set & GB_BIT(query)) != 0) {
            json_array_append_new(names, json_string(gb_query_name(query)));
        }
    }
    return names;
}

static json_t *describe_kernel(const gb_catalog_entry *entry)
{
    static const char *const origins[] = {[GB_ORIGIN_BUILT_IN] = "built-in",
                                          [GB_ORIGIN_PLUGIN] = "plugin",
                                          [GB_ORIGIN_PEER] = "peer",
                                          [GB_ORIGIN_PROGRAM] = "program"};
    const gb_kernel *kernel = &entry->kernel;
    g_autoptr(GPtrArray) keys = gb_strings_new();
    gb_strings_split(keys, kernel->option_keys != NULL ? kernel->option_keys : "", " ");
    json_t *options = json_array();
    for (guint i = 0; i < keys->len; i++) {
        json_array_append_new(options, text_value(keys->pdata[i]));
    }
    return json_pack("{so so so so sb sb sb ss so so}", "name", text_value(kernel->name),
                     "description", text_value(kernel->description), "problems",
                     problem_names(kernel->problems), "queries", query_names(kernel->queries),
                     "threaded", kernel->threaded, "exact", kernel->exact, "available",
                     entry->available, "origin", origins[entry->origin], "package",
                     text_value(entry->package), "options", options);
}

static gb_status list_kernels(const gb_arguments *arguments, json_t *list, gb_error *error)
{
    g_autoptr(gb_catalog) catalog = NULL;
    const gb_status status = gb_catalog_of(arguments, &catalog, error);
    for (size_t i = 0; i < gb_catalog_count(catalog) && status == GB_OK; i++) {
        const gb_catalog_entry *entry = gb_catalog_at(catalog, i);
        gb_kernel_choice choice;
        /* Only a peer that has been loaded can say what it solves. */
        if (entry->origin == GB_ORIGIN_PEER && entry->available &&
            gb_catalog_resolve(catalog, entry->kernel.name, &choice, error) != GB_OK) {
            gb_warn("%s", error->message);
        }
        json_array_append_new(list, describe_kernel(entry));
    }
    return status;
}

static gb_status list_problems(const gb_arguments *arguments, json_t *list, gb_error *error)
{
    (void)arguments, (void)error;
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        const gb_problem_info *info = gb_problem_describe(problem);
        json_array_append_new(
            list, json_pack("{ss ss so ss}", "name", info->name, "description", info->description,
                            "queries", query_names(info->queries), "baseline", info->baseline));
    }
    return GB_OK;
}

static json_t *describe_settings(const gb_generator *generator)
{
    json_t *options = json_array();
    for (int32_t i = 0; i < generator->setting_count; i++) {
        const gb_setting *setting = &generator->settings[i];
        json_array_append_new(options, json_pack("{ss ss ss}", "name", setting->name, "default",
                                                 setting->default_text, "description",
                                                 setting->description));
    }
    if (generator->seeded) {
        json_array_append_new(options, json_pack("{ss ss ss}", "name", "seed", "default", "1",
                                                 "description", "another seed gives another grid"));
    }
    return options;
}

static gb_status list_grids(const gb_arguments *arguments, json_t *list, gb_error *error)
{
    (void)arguments, (void)error;
    for (size_t i = 0; gb_generator_at(i) != NULL; i++) {
        const gb_generator *generator = gb_generator_at(i);
        json_array_append_new(list, json_pack("{ss ss so so}", "name", generator->name,
                                              "description", generator->description, "problems",
                                              problem_names(gb_generator_problems(generator)),
                                              "options", describe_settings(generator)));
    }
    return GB_OK;
}

/* A preset's description is the comment on its first line. */
static gb_status add_preset(json_t *list, const char *folder, const char *file, gb_error *error)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autofree char *contents = NULL;
    if (gb_file_read(path, &contents, NULL, error) != GB_OK) {
        return GB_SYSTEM;
    }
    const char *comment = contents[0] == '#' ? contents + strspn(contents, "# ") : "";
    json_array_append_new(list,
                          json_pack("{ss# ss# so}", "name", file,
                                    (int)(strlen(file) - strlen(".yaml")), "description", comment,
                                    (int)strcspn(comment, "\r\n"), "path", text_value(path)));
    return GB_OK;
}

static gb_status list_presets(const gb_arguments *arguments, json_t *list, gb_error *error)
{
    (void)arguments;
    g_autofree char *folder = NULL;
    g_autoptr(GPtrArray) files = gb_strings_new();
    gb_status status = gb_resource_path(GB_RESOURCE_PRESETS, NULL, &folder, error);
    if (status == GB_OK) {
        status = gb_folder_list(folder, files, error);
    }
    for (guint i = 0; i < files->len && status == GB_OK; i++) {
        if (g_str_has_suffix(files->pdata[i], ".yaml")) {
            status = add_preset(list, folder, files->pdata[i], error);
        }
    }
    return status;
}

static const char *member(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static void append_names(GString *line, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        g_string_append_printf(line, "%s%s", i > 0 ? ", " : "",
                               json_string_value(json_array_get(names, i)));
    }
}

/* Where all the variants of a problem are in, one name stands for them: "tilt (all four)". */
static void append_problems(GString *line, const json_t *names)
{
    static const char *const all[] = {"", "", " (both)", " (all three)", " (all four)", " (all)"};
    uint32_t listed = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        gb_problem problem = GB_GRID4;
        gb_problem_parse(json_string_value(json_array_get(names, i)), &problem, NULL);
        listed |= GB_BIT(problem);
    }
    uint32_t variants[GB_PROBLEM_COUNT] = {0};
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        variants[gb_descriptor_of(problem)->family] |= GB_BIT(problem);
    }
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT; problem++) {
        const gb_problem family = gb_descriptor_of(problem)->family;
        const int count =
            (variants[family] & ~listed) == 0 ? __builtin_popcount(variants[family]) : 0;
        if ((listed & GB_BIT(problem)) != 0 && (count == 0 || problem == family)) {
            gb_append_item(line, ", ", gb_problem_describe(problem)->name);
            g_string_append(line, all[MIN((size_t)count, G_N_ELEMENTS(all) - 1)]);
        }
    }
}

static void detail_kernel(const json_t *kernel, GString *lines)
{
    append_problems(lines, json_object_get(kernel, "problems"));
    g_string_append(lines, "; ");
    append_names(lines, json_object_get(kernel, "queries"));
    g_string_append(lines, json_is_true(json_object_get(kernel, "threaded")) ? "; threaded" : "");
    g_string_append(lines, json_is_true(json_object_get(kernel, "exact")) ? "" : "; inexact");
    if (json_array_size(json_object_get(kernel, "options")) > 0) {
        g_string_append(lines, "; options: ");
        append_names(lines, json_object_get(kernel, "options"));
    }
    if (!json_is_true(json_object_get(kernel, "available"))) {
        g_string_append_printf(lines, "\nmissing: install %s and build again",
                               member(kernel, "package"));
    } else if (member(kernel, "package") != NULL) {
        g_string_append(lines, "; runs only when named");
    }
}

static void detail_problem(const json_t *problem, GString *lines)
{
    append_names(lines, json_object_get(problem, "queries"));
    g_string_append_printf(lines, "; baseline %s", member(problem, "baseline"));
}

static void detail_grid(const json_t *grid, GString *lines)
{
    const json_t *options = json_object_get(grid, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        g_string_append_printf(lines, "%s=%s: %s\n", member(option, "name"),
                               member(option, "default"), member(option, "description"));
    }
}

static void detail_preset(const json_t *preset, GString *lines)
{
    g_string_append(lines, member(preset, "path"));
}

static const struct topic {
    const char *heading;
    gb_status (*build)(const gb_arguments *arguments, json_t *list, gb_error *error);
    void (*detail)(const json_t *item, GString *lines); /* what goes under the description */
} topics[] = {{"KERNEL", list_kernels, detail_kernel},
              {"PROBLEM", list_problems, detail_problem},
              {"GRID", list_grids, detail_grid},
              {"PRESET", list_presets, detail_preset}};

static const char *const topic_names[] = {"kernels", "problems", "grids", "presets", NULL};

static void print_table(const struct topic *topic, const json_t *list)
{
    int width = (int)strlen(topic->heading);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const int length = (int)strlen(member(json_array_get(list, i), "name"));
        width = length > width ? length : width;
    }
    printf("%-*s  DESCRIPTION\n", width, topic->heading);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        printf("%-*s  %s\n", width, member(item, "name"), member(item, "description"));
        g_autoptr(GString) details = g_string_new(NULL);
        g_autoptr(GPtrArray) lines = gb_strings_new();
        topic->detail(item, details);
        gb_strings_split(lines, details->str, "\n");
        for (guint k = 0; k < lines->len; k++) {
            printf("%*s    %s\n", width, "", (char *)lines->pdata[k]);
        }
    }
}

static int run(const gb_arguments *arguments, char *const *argv)
{
    (void)argv;
    gb_error error = {0};
    int64_t chosen = 0;
    g_autoptr(json_t) list = json_array();
    const bool done = gb_parse_choice("list", arguments->operands->pdata[0], topic_names, &chosen,
                                      &error) == GB_OK &&
                      topics[chosen].build(arguments, list, &error) == GB_OK;
    if (done && gb_arguments_switch(arguments, "json")) {
        json_dumpf(list, stdout, JSON_INDENT(2));
        putchar('\n');
    } else if (done) {
        print_table(&topics[chosen], list);
    }
    return done ? GB_EXIT_DONE : gb_report_error(&error);
}

static const gb_example examples[] = {
    {"What each kernel solves", "gridbench list kernels"},
    {"The generators and their options", "gridbench list grids"},
    {"The presets, for a script", "gridbench list presets --json"},
    {0},
};

const gb_command gb_list_command = {
    .name = "list",
    .summary = "Show the kernels, problems, grid generators or presets",
    .usage = "kernels|problems|grids|presets [--json] [--plugin FILE]",
    .description = "Lists the names that the other commands take. A kernel that was not built is "
                   "shown with the package that it needs.",
    .flags = flags,
    .examples = examples,
    .least_operands = 1,
    .most_operands = 1,
    .run = run,
};

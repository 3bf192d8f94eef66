/* The `check` command: its flags, and which kind of check they ask for on each grid. */
#include "bench/cli/check_print.h"
#include "bench/cli/commands.h"
#include "bench/cli/common_flags.h"
#include "bench/cli/grid_input.h"
#include "bench/support/files.h"
#include "bench/support/interrupts.h"
#include "bench/support/messages.h"
#include "bench/support/parse.h"
#include "bench/support/strings.h"
#include "datasets/names.h"
#include "kernels/core/problem_descriptor.h"

enum { GENERATED_CASES = 2000, CASES_ON_A_FILE = 36 };

/* Generated cases are small, so a kernel that takes this much is eating memory. */
static const uint64_t generated_case_bytes = UINT64_C(1) << 30;

static int64_t all_pairs(void)
{
    return INT32_MAX;
}

/* clang-format off */
static const gb_flag flags[] = {
    {.name = "kernel", .value = "K,K", .repeatable = true,
     .help = "The kernels, as name:key=value (default: the plugins', or else all built in)."},
    GB_PLUGIN_FLAGS,
    {.name = "problem", .value = "P,P", .list = true, .parse = gb_parse_problem_flag,
     .help = "Only these problems (default on a file: octile with a scenario, else grid4)."},
    {.name = "query", .value = "Q,Q", .list = true, .parse = gb_parse_query_flag,
     .help = "Only these of pair, path and field."},
    {.name = "isa", .value = "I,I", .list = true, .parse = gb_parse_isa_flag,
     .help = "Only these of scalar, avx2 and avx512 (default: all that the CPU has)."},
    {.name = "threads", .value = "N,N", .list = true, .type = GB_FLAG_INTEGER, .least = 1,
     .most = GB_MOST_THREADS,
     .help = "The thread counts for threaded kernels (default: 1,2,3,8)."},
    {.name = "cases", .value = "N", .type = GB_FLAG_INTEGER, .least = 1, .most = INT32_MAX,
     .help = "Cases for each kernel (default: 2000, or 36 on a file)."},
    {.name = "only", .value = "N", .type = GB_FLAG_INTEGER, .least = 1, .most = INT32_MAX,
     .help = "Run case N alone, as a failure's command does."},
    {.name = "seed", .value = "N", .type = GB_FLAG_INTEGER, .fallback = "1",
     .help = "Another seed gives other cases (default: 1)."},
    {.name = "timeout", .value = "SECONDS", .type = GB_FLAG_NUMBER, .least = 0.001, .most = 1e6,
     .fallback = "10",
     .help = "A case that takes longer has hung (default: 10, and more on a large file)."},
    {.name = "grid", .value = "FILE", .repeatable = true,
     .help = "Check on this grid, or on each in this folder, instead of on generated ones."},
    {.name = "endpoints", .value = "random|FILE.scen",
     .help = "The queries on a file (default: the scenario beside it, or else random ones)."},
    {.name = "pairs", .value = "N|all", .type = GB_FLAG_INTEGER, .least = 1, .most = INT32_MAX,
     .all = all_pairs, .fallback = "all",
     .help = "How many of a scenario's queries (default: all)."},
    GB_READING_FLAGS,
    {0},
};
/* clang-format on */

typedef struct check_command {
    const gb_arguments *arguments;
    GArray *kernels; /* of gb_kernel_choice */
    bool named;      /* the user chose the kernels, so one that cannot run is worth a line */
    gb_cases cases;
    int64_t first_case, last_case;
    const char *grid_path; /* the file that cases.grid came from, or NULL */
    gb_limits limits;
    int passed, failed; /* kernels, so far */
    bool warned_of_threads;
} check_command;

static gb_status read_kernels(check_command *check, gb_catalog *catalog, gb_error *error)
{
    g_autoptr(GPtrArray) names = gb_arguments_items(check->arguments, "kernel");
    const bool has_plugins = gb_arguments_given(check->arguments, "plugin");
    const bool by_default = names->len == 0;
    check->named = has_plugins || !by_default;
    for (size_t i = 0; i < gb_catalog_count(catalog) && by_default; i++) {
        const gb_catalog_entry *entry = gb_catalog_at(catalog, i);
        if (entry->origin == (has_plugins ? GB_ORIGIN_PLUGIN : GB_ORIGIN_BUILT_IN)) {
            gb_strings_add(names, "%s", entry->kernel.name);
        }
    }
    gb_status status = GB_OK;
    g_array_set_size(check->kernels, names->len);
    for (guint i = 0; i < names->len && status == GB_OK; i++) {
        status = gb_read_kernel(catalog, names->pdata[i],
                                &g_array_index(check->kernels, gb_kernel_choice, i), error);
    }
    return status;
}

/* The set of a list's values, or `all` if it was not given. */
static uint32_t read_set(const gb_arguments *arguments, const char *name, uint32_t all)
{
    g_autoptr(GArray) values = gb_arguments_integers(arguments, name);
    uint32_t set = 0;
    for (guint i = 0; i < values->len; i++) {
        set |= GB_BIT(g_array_index(values, int64_t, i));
    }
    return set != 0 ? set : all;
}

static gb_status read_cases(check_command *check, gb_error *error)
{
    const gb_arguments *arguments = check->arguments;
    const bool has_files = gb_arguments_given(arguments, "grid") || arguments->operands->len > 0;
    const int64_t only = gb_arguments_integer(arguments, "only");
    const int64_t count = gb_arguments_integer(arguments, "cases");
    check->first_case = only > 0 ? only : 1;
    check->last_case = only > 0    ? only
                       : count > 0 ? count
                       : has_files ? CASES_ON_A_FILE
                                   : GENERATED_CASES;

    gb_cases *cases = &check->cases;
    *cases = gb_cases_all((uint64_t)gb_arguments_integer(arguments, "seed"));
    cases->problems = read_set(arguments, "problem", cases->problems);
    cases->queries = read_set(arguments, "query", cases->queries);
    cases->isas = read_set(arguments, "isa", cases->isas);
    if ((cases->isas & GB_BIT(GB_ISA_BEST)) != 0) {
        cases->isas = (cases->isas & ~GB_BIT(GB_ISA_BEST)) | GB_BIT(gb_isa_widest());
    }
    g_autoptr(GArray) threads = gb_arguments_integers(arguments, "threads");
    if (threads->len > GB_CASES_THREAD_COUNTS) {
        return GB_FAIL(error, GB_INVALID, "--threads takes at most %d counts",
                       GB_CASES_THREAD_COUNTS);
    }
    for (guint i = 0; i < threads->len; i++) {
        cases->threads[i] = (int32_t)g_array_index(threads, int64_t, i);
        cases->thread_count = (int32_t)i + 1;
    }
    return GB_OK;
}

/* Fills in the check of one kernel, and returns whether it has any of the `needed` queries for
 * these problems. If not, `reason` is printed. */
static bool begin_kernel(const check_command *check, guint index, uint32_t needed,
                         const char *reason, gb_named_check *named)
{
    const gb_kernel_choice *choice = &g_array_index(check->kernels, gb_kernel_choice, index);
    *named = (gb_named_check){{&choice->entry->kernel, choice->spec, check->cases, check->limits},
                              choice,
                              check->arguments,
                              check->grid_path};
    const bool runs = gb_cases_narrow(&named->check.cases, named->check.kernel) &&
                      (named->check.cases.queries & needed) != 0;
    if (!runs && check->named) {
        gb_print_skipped(named, reason);
    }
    return runs;
}

static gb_status refuse_options(const gb_named_check *named, const gb_check_result *result,
                                gb_error *error)
{
    return GB_FAIL(error, GB_INVALID, "%s: %s", named->choice->spec.name, result->error.message);
}

static void count_pass(check_command *check, const gb_named_check *named,
                       const gb_check_result *result)
{
    check->passed++;
    check->warned_of_threads =
        check->warned_of_threads || gb_warn_of_thread_limit(&named->check, result);
    if (result->miscounted) {
        gb_warn("%s reports more cells reached than any search of the grid can; set "
                "result->reached in every search",
                named->choice->spec.name);
    }
}

static gb_status check_numbered(check_command *check, gb_error *error)
{
    for (guint i = 0; i < check->kernels->len; i++) {
        gb_named_check named;
        gb_numbered_result result;
        if (!begin_kernel(check, i, GB_ALL_QUERIES, "it has none of these problems and queries",
                          &named)) {
            continue;
        }
        if (gb_check_numbered(&named.check, check->first_case, check->last_case, &result, error) !=
            GB_OK) {
            return GB_SYSTEM;
        }
        if (gb_check_options_refused(&result.check)) {
            return refuse_options(&named, &result.check, error);
        }
        if (gb_check_failed(&result.check)) {
            check->failed++;
            gb_check_case failing;
            gb_cases_make(&named.check.cases, result.number, &failing);
            gb_print_numbered_failure(&named, &result, &failing.grid);
            const bool alone = gb_check_shrink_failure(
                &named.check, result.number == check->first_case, &failing, &result.check);
            gb_print_shrunk_case(&named, &result, &failing, alone);
            gb_grid_free(&failing.grid);
        } else if (result.passed > 0) {
            gb_print_numbered_pass(&named, &result);
            count_pass(check, &named, &result.check);
        } else {
            gb_print_skipped(&named, result.check.error.message);
        }
    }
    return GB_OK;
}

static gb_status check_kernels_on_scenario(check_command *check, const char *path,
                                           const gb_scenario_check *scenario, gb_error *error)
{
    for (guint i = 0; i < check->kernels->len; i++) {
        gb_named_check named;
        gb_scenario_result result;
        if (!begin_kernel(
                check, i, scenario->listed_queries ? GB_ALL_QUERIES : GB_ROUTE_QUERIES,
                "it has no octile pair or path; --problem checks another problem on this grid",
                &named)) {
            continue;
        }
        if (gb_check_scenario(&named.check, scenario, &result, error) != GB_OK) {
            return GB_SYSTEM;
        }
        if (gb_check_options_refused(&result.check)) {
            return refuse_options(&named, &result.check, error);
        }
        if (gb_check_failed(&result.check)) {
            check->failed++;
            gb_print_scenario_failure(&named, path, scenario, &result);
        } else if (result.answered > 0) {
            gb_print_scenario_pass(&named, scenario, &result);
            count_pass(check, &named, &result.check);
        } else {
            gb_print_skipped(&named, result.decline_reason.message);
        }
    }
    return GB_OK;
}

static gb_status check_scenario(check_command *check, const char *path, gb_error *error)
{
    const gb_arguments *arguments = check->arguments;
    gb_scenario_check scenario;
    gb_status status = gb_scenario_check_open(
        &scenario, path, &check->cases, (size_t)gb_arguments_integer(arguments, "pairs"), error);
    if (status == GB_OK) {
        printf("%s: %zu of its %zu queries, against their published lengths\n", path,
               scenario.scenario.count, scenario.total);
        if (scenario.off_map > 0) {
            gb_warn("%zu queries are off the map; check that x is the column and y the row",
                    scenario.off_map);
        }
        scenario.listed_queries = gb_arguments_given(arguments, "query");
        scenario.listed_isas = gb_arguments_given(arguments, "isa");
        scenario.listed_threads = gb_arguments_given(arguments, "threads");
        status = check_kernels_on_scenario(check, path, &scenario, error);
        gb_print_wrong_lengths(&scenario);
    }
    gb_scenario_check_close(&scenario);
    return status;
}

/* Not an error, since the flag may serve another map of the same folder. */
static void note_unused(const check_command *check, const char *flag, const char *reason)
{
    if (gb_arguments_given(check->arguments, flag)) {
        gb_note("--%s has no effect on %s: %s", flag, check->grid_path, reason);
    }
}

/* `scenario` is NULL for random endpoints. */
static gb_status check_loaded(check_command *check, const char *scenario, gb_error *error)
{
    check->limits.seconds = gb_arguments_number(check->arguments, "timeout");
    if (!gb_arguments_given(check->arguments, "timeout")) {
        check->limits.seconds += 1e-5 * (double)gb_grid_cells(check->cases.grid);
    }
    if (scenario != NULL) {
        note_unused(check, "cases", "a scenario's queries are counted by --pairs");
        note_unused(check, "only", "a scenario's queries are counted by --pairs");
        return check_scenario(check, scenario, error);
    }
    note_unused(check, "pairs", "random endpoints are counted by --cases");
    printf("%s: %s, between random endpoints\n", check->grid_path,
           gb_problem_describe((gb_problem)__builtin_ctz(check->cases.problems))->name);
    return check_numbered(check, error);
}

/* The file's own problem, or if none of the kernels has that, the first which one of them has. */
static gb_problem default_problem(const check_command *check, bool has_scenario)
{
    const gb_problem usual = has_scenario ? GB_OCTILE : GB_GRID4;
    uint32_t solved = 0;
    for (guint i = 0; i < check->kernels->len; i++) {
        solved |= g_array_index(check->kernels, gb_kernel_choice, i).entry->kernel.problems &
                  check->cases.problems;
    }
    return solved == 0 || (solved & GB_BIT(usual)) != 0 ? usual : (gb_problem)__builtin_ctz(solved);
}

/* For a scenario that the user named, and so expects to be used. */
static gb_status accept_scenario(const char *path, bool is_used, gb_error *error)
{
    if (!gb_path_exists(path)) {
        return GB_FAIL(error, GB_INVALID,
                       "--endpoints: there is no file '%s'; give random, or a .scen file", path);
    }
    return is_used ? GB_OK
                   : GB_FAIL(error, GB_INVALID,
                             "%s has lengths for octile pairs and paths, and none is being "
                             "checked; choose those, or leave out --endpoints",
                             path);
}

/* A scenario's lengths are for `octile`; any other problem gets random endpoints. */
static gb_status check_file(check_command *check, const char *path, gb_load_options options,
                            gb_error *error)
{
    const char *endpoints = gb_arguments_value(check->arguments, "endpoints");
    char *scenario = endpoints == NULL                  ? gb_scenario_find(path)
                     : !gb_is_word(endpoints, "random") ? strdup(endpoints)
                                                        : NULL;
    const gb_cases asked = check->cases;
    const uint32_t problems = gb_arguments_given(check->arguments, "problem")
                                  ? asked.problems
                                  : GB_BIT(default_problem(check, scenario != NULL));
    const uint32_t published = asked.queries != GB_BIT(GB_FIELD) ? GB_BIT(GB_OCTILE) : 0;
    gb_status status = endpoints != NULL && scenario != NULL
                           ? accept_scenario(scenario, (problems & published) != 0, error)
                           : GB_OK;
    if (strcmp(path, "-") == 0 && __builtin_popcount(problems) > 1) {
        status = GB_FAIL(error, GB_INVALID,
                         "each problem reads the grid anew, and standard input can be read only "
                         "once; name one problem, or a file");
    }
    for (gb_problem problem = 0; problem < GB_PROBLEM_COUNT && status == GB_OK; problem++) {
        if ((problems & GB_BIT(problem)) == 0) {
            continue;
        }
        gb_map map;
        options.problem = problem;
        status = gb_grid_input_load(path, &options, &map, error);
        if (status == GB_OK) {
            check->grid_path = path;
            check->cases.grid = &map.grid;
            check->cases.problems = GB_BIT(problem);
            status =
                check_loaded(check, (published & GB_BIT(problem)) != 0 ? scenario : NULL, error);
            check->cases = asked;
            gb_grid_free(&map.grid);
        }
    }
    free(scenario);
    return status;
}

static gb_status check_path(check_command *check, const char *path, const gb_load_options *options,
                            gb_error *error)
{
    if (!gb_path_exists(path) && gb_generator_find(path) != NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "check reads grids from files, and '%s' is a generator; write one with "
                       "'gridbench gen', or name none, to try every generator's patterns",
                       path);
    }
    if (gb_name_in(gb_path_extension(path), "c cc cpp cxx c++ so")) {
        return GB_FAIL(error, GB_INVALID, "%s is code, not a grid; put --plugin before it", path);
    }
    if (!gb_path_is_folder(path)) {
        return check_file(check, path, *options, error);
    }
    gb_path_list files = {0};
    gb_status status = gb_list_maps(path, &files, error);
    for (size_t i = 0; i < files.count && status == GB_OK; i++) {
        status = check_file(check, files.paths[i], *options, error);
    }
    gb_path_list_free(&files);
    return status;
}

static gb_status check_all(check_command *check, const gb_load_options *options, gb_error *error)
{
    static const char *const file_flags[] = {"endpoints", "pairs", "walls", "unknown"};
    const GPtrArray *paths = gb_arguments_values(check->arguments, "grid");
    const GPtrArray *operands = check->arguments->operands; /* as from --grid maps/?.map */
    gb_status status = GB_OK;
    for (guint i = 0; i < paths->len + operands->len && status == GB_OK; i++) {
        status =
            check_path(check, i < paths->len ? paths->pdata[i] : operands->pdata[i - paths->len],
                       options, error);
    }
    if (paths->len + operands->len > 0) {
        return status;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(file_flags); i++) {
        if (gb_arguments_given(check->arguments, file_flags[i])) {
            return GB_FAIL(error, GB_INVALID, "--%s is for a file; name one with --grid",
                           file_flags[i]);
        }
    }
    if (!gb_arguments_given(check->arguments, "max-memory") &&
        check->limits.bytes > generated_case_bytes) {
        check->limits.bytes = generated_case_bytes;
    }
    return check_numbered(check, error);
}

static int run(const gb_arguments *arguments, char *const *argv)
{
    (void)argv;
    const gb_load_options options = gb_load_options_of(arguments);
    g_autoptr(GArray) kernels = g_array_new(FALSE, TRUE, sizeof(gb_kernel_choice));
    g_autoptr(gb_catalog) catalog = NULL;
    check_command check = {.arguments = arguments,
                           .kernels = kernels,
                           .limits = {.seconds = gb_arguments_number(arguments, "timeout"),
                                      .bytes = options.max_bytes}};
    gb_error error = {0};
    gb_catch_interrupts();
    bool done = read_cases(&check, &error) == GB_OK &&
                gb_catalog_of(arguments, &catalog, &error) == GB_OK &&
                read_kernels(&check, catalog, &error) == GB_OK &&
                check_all(&check, &options, &error) == GB_OK;
    if (done && check.passed + check.failed == 0) {
        gb_describe_error(
            &error, GB_INVALID,
            "nothing was checked; 'gridbench list kernels' shows what each kernel has");
        done = false;
    }
    if (gb_interrupted()) {
        return GB_EXIT_INTERRUPTED;
    }
    if (!done) {
        return gb_report_error(&error);
    }
    printf("%d passed, %d failed\n", check.passed, check.failed);
    return check.failed > 0 ? GB_EXIT_FAILED : GB_EXIT_DONE;
}

static const gb_example examples[] = {
    {"Check one kernel briefly", "gridbench check --kernel queue-bfs --cases 200"},
    {"Check the portable code of a tuned kernel on three threads, with another seed",
     "gridbench check --kernel auto --isa scalar --threads 3 --seed 7 --cases 100"},
    {"Make a grid", "gridbench gen caves --size 60x80 -o caves.map"},
    {"Check every kernel on it", "gridbench check --grid caves.map --problem octile"},
    {0},
};

const gb_command gb_check_command = {
    .name = "check",
    .summary = "Test kernels against the verifier, and shrink what fails",
    .usage = "[--kernel K] [--plugin FILE] [--seed N] [--grid FILE...] [OPTIONS]",
    .description =
        "Runs kernels on thousands of seeded grids, with awkward shapes and endpoints, on each "
        "instruction set and several thread counts, and verifies every answer. It times nothing. A "
        "wrong answer, a crash or a hang is shrunk to a small grid and drawn, with a command that "
        "reproduces it, and makes the exit status 1.\n\n"
        "On a map with a Moving AI scenario beside it, every octile answer is compared with its "
        "published length instead.",
    .flags = flags,
    .examples = examples,
    .most_operands = -1,
    .run = run,
};

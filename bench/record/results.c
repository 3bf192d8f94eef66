/* Reading a results folder, and finding its samples by key. */
#include "bench/record/results.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/files.h"
#include "bench/support/messages.h"
#include "bench/support/strings.h"

typedef struct gb_results_index {
    GStringChunk *strings; /* of the samples and the run */
    json_t *run_document;  /* which the run borrows from */
    GPtrArray *samples;
    GHashTable *by_round; /* from round_text to a sample */
    GHashTable *by_case;  /* from the text of a case's key to an array of its samples */
} gb_results_index;

static gb_results_index *index_of(gb_results *results)
{
    if (results->index == NULL) {
        results->index = g_new(gb_results_index, 1);
        *results->index = (gb_results_index){
            .strings = g_string_chunk_new(4096),
            .samples = g_ptr_array_new_with_free_func(g_free),
            .by_round = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
            .by_case = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                             (GDestroyNotify)g_ptr_array_unref),
        };
    }
    return results->index;
}

static char *round_text(const gb_key *key, int32_t round)
{
    g_autofree char *row = gb_key_text(key, GB_ALL_AXES);
    return g_strdup_printf("%s%" PRId32, row, round);
}

const gb_sample *gb_results_find(const gb_results *results, const gb_key *key, int32_t round)
{
    g_autofree char *text = round_text(key, round);
    return results->index != NULL ? g_hash_table_lookup(results->index->by_round, text) : NULL;
}

static GPtrArray *find_case(const gb_results *results, const gb_key *key)
{
    g_autofree char *text = gb_key_text(key, GB_CASE_AXES);
    return results->index != NULL ? g_hash_table_lookup(results->index->by_case, text) : NULL;
}

const gb_sample *const *gb_results_of_case(const gb_results *results, const gb_key *key,
                                           size_t *count)
{
    const GPtrArray *samples = find_case(results, key);
    *count = samples != NULL ? samples->len : 0;
    return samples != NULL ? (const gb_sample *const *)samples->pdata : NULL;
}

static gb_status add_json(gb_results *results, const json_t *object, gb_error *error)
{
    gb_results_index *index = index_of(results);
    gb_sample *sample = NULL;
    if (gb_sample_from_json(object, index->strings, &sample, error) != GB_OK) {
        return GB_INVALID;
    }
    char *round = round_text(&sample->key, sample->round);
    if (g_hash_table_contains(index->by_round, round)) {
        gb_describe_error(error, GB_INVALID, "round %" PRId32 " of %s is there twice",
                          sample->round, sample->key.kernel);
        g_free(round);
        g_free(sample);
        return GB_INVALID;
    }
    g_hash_table_insert(index->by_round, round, sample);
    GPtrArray *of_case = find_case(results, &sample->key);
    if (of_case == NULL) {
        of_case = g_ptr_array_new();
        g_hash_table_insert(index->by_case, gb_key_text(&sample->key, GB_CASE_AXES), of_case);
    }
    g_ptr_array_add(of_case, sample);
    g_ptr_array_add(index->samples, sample);
    results->samples = (const gb_sample *const *)index->samples->pdata;
    results->sample_count = index->samples->len;
    return GB_OK;
}

gb_status gb_results_add(gb_results *results, const gb_sample *sample, gb_error *error)
{
    /* By way of JSON, so that what is in memory is exactly what a later reader will see. */
    g_autoptr(json_t) object = gb_sample_to_json(sample);
    return add_json(results, object, error);
}

/* Parses JSON that an editor may have saved with a byte-order mark. */
static json_t *parse(const char *bytes, size_t length, json_error_t *syntax)
{
    const size_t mark = length >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    return json_loadb(bytes + mark, length - mark, 0, syntax);
}

static gb_status check_format(const json_t *object, const char *path, gb_error *error)
{
    const double format = json_number_value(json_object_get(object, "format"));
    if (format > GB_RESULTS_FORMAT) {
        return GB_FAIL(error, GB_INVALID,
                       "%s is in results format %g, which is newer than the format %d of this "
                       "program; use a newer gridbench",
                       path, format, GB_RESULTS_FORMAT);
    }
    return GB_OK;
}

static gb_status load_run(const char *path, gb_results *results, gb_error *error)
{
    g_autofree char *contents = NULL;
    size_t length = 0;
    if (gb_file_read(path, &contents, &length, error) != GB_OK) {
        return GB_SYSTEM;
    }
    json_error_t syntax;
    json_t *document = index_of(results)->run_document = parse(contents, length, &syntax);
    if (document == NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "%s:%d:%d: damaged, or not gridbench's (%s); restore it, or move it away to "
                       "read the samples alone",
                       path, syntax.line, syntax.column, syntax.text);
    }
    if (check_format(document, path, error) != GB_OK) {
        return GB_INVALID;
    }
    if (!json_is_number(json_object_get(document, "format")) ||
        !json_is_object(json_object_get(document, "plan"))) {
        return GB_FAIL(error, GB_INVALID,
                       "%s is not gridbench's: it has no format or no plan; name another folder",
                       path);
    }
    if (gb_run_info_from_json(document, results->index->strings, &results->run, error) != GB_OK) {
        return gb_error_prefix(error, "%s", path);
    }
    return GB_OK;
}

static gb_status load_line(const char *path, size_t number, const char *line, size_t length,
                           gb_results *results, gb_error *error)
{
    json_error_t syntax;
    g_autoptr(json_t) object = parse(line, length, &syntax);
    /* A line is written with its newline last, so only one without it can have been cut short. */
    if (object == NULL && line[length - 1] != '\n') {
        snprintf(results->note, sizeof results->note,
                 "%s:%zu: dropped a torn last line; resuming the sweep repeats that round", path,
                 number);
        return GB_OK;
    }
    gb_error cause = {0};
    gb_status status = check_format(object, path, error);
    if (status == GB_OK && (object == NULL || add_json(results, object, &cause) != GB_OK)) {
        status = GB_FAIL(error, GB_INVALID, "%s:%zu: not a sample: %s; mend or delete that line",
                         path, number, object == NULL ? syntax.text : cause.message);
    }
    results->whole_bytes += (int64_t)length;
    return status;
}

static gb_status load_samples(const char *path, gb_results *results, gb_error *error)
{
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return GB_FAIL(error, GB_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    }
    gb_status status = GB_OK;
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length = 0;
    /* Stops at the first end of the file: a running sweep may complete a torn line meanwhile. */
    for (size_t number = 1;
         status == GB_OK && !feof(file) && (length = getline(&line, &capacity, file)) > 0;
         number++) {
        if (strspn(line, " \t\r\n") == (size_t)length) {
            results->whole_bytes += length;
        } else {
            status = load_line(path, number, line, (size_t)length, results, error);
        }
    }
    if (status == GB_OK && !feof(file)) {
        status = GB_FAIL(error, GB_SYSTEM, "cannot read %s: %s", path, strerror(errno));
    }
    free(line);
    fclose(file);
    return status;
}

/* The likeliest slip is to name `results`, the folder that holds them. */
static gb_status refuse_folder(const char *folder, gb_error *error)
{
    gb_describe_error(error, GB_INVALID,
                      "%s is not a results folder: %s; name a folder that `gridbench sweep` wrote",
                      folder,
                      gb_path_is_folder(folder) ? "it has no samples in " GB_SAMPLES_FILE
                      : gb_path_exists(folder)  ? "it is a file"
                                                : "it does not exist");
    g_autoptr(GPtrArray) names = gb_strings_new();
    gb_folder_list(folder, names, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *inner = g_build_filename(folder, names->pdata[i], NULL);
        g_autofree char *samples_path = g_build_filename(inner, GB_SAMPLES_FILE, NULL);
        if (gb_path_exists(samples_path)) {
            return GB_FAIL(error, GB_INVALID,
                           "%s is not a results folder; name one inside it, such as %s", folder,
                           inner);
        }
    }
    return GB_INVALID;
}

gb_status gb_results_load(const char *folder, gb_results *results, gb_error *error)
{
    *results = (gb_results){0};
    g_autofree char *run_path = g_build_filename(folder, GB_RUN_FILE, NULL);
    g_autofree char *samples_path = g_build_filename(folder, GB_SAMPLES_FILE, NULL);
    const bool has_run = gb_path_exists(run_path);
    gb_status status =
        has_run ? load_run(run_path, results, error)
                : gb_run_info_from_json(NULL, index_of(results)->strings, &results->run, error);
    if (status == GB_OK && gb_path_exists(samples_path)) {
        status = load_samples(samples_path, results, error);
    }
    if (status == GB_OK && !has_run && results->sample_count == 0) {
        status = refuse_folder(folder, error);
    }
    if (status != GB_OK) {
        gb_results_free(results);
    }
    return status;
}

gb_status gb_results_load_measured(const char *folder, gb_results *results, gb_error *error)
{
    const gb_status status = gb_results_load(folder, results, error);
    if (status != GB_OK || results->sample_count > 0) {
        return status;
    }
    const bool is_shard = results->run.shard_count > 1;
    gb_results_free(results);
    return GB_FAIL(error, GB_INVALID, "%s has no samples yet; run its sweep again to resume it%s",
                   folder, is_shard ? ", or just merge it if this shard has no cases" : "");
}

void gb_results_free(gb_results *results)
{
    gb_results_index *index = results->index;
    if (index != NULL) {
        g_string_chunk_free(index->strings);
        json_decref(index->run_document);
        g_ptr_array_unref(index->samples);
        g_hash_table_unref(index->by_round);
        g_hash_table_unref(index->by_case);
        g_free(index);
    }
    *results = (gb_results){0};
}

/* Joining the shards of a sweep into one results folder. */
#include "bench/record/merge.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "bench/support/strings.h"

typedef struct part {
    const char *folder;
    gb_results results;
    json_t *accepted; /* the origins whose samples are taken from it */
} part;

/* A sweep that is not split counts as its own only shard. */
static int64_t member_or_one(const json_t *run, const char *name)
{
    const json_int_t value = json_integer_value(json_object_get(run, name));
    return value > 1 ? value : 1;
}

/* The run.json of each sweep behind a folder: its own, or those that were merged into it. */
static json_t *origins_of(const gb_run_info *run)
{
    return json_array_size(run->merged) > 0 ? json_copy(run->merged)
                                            : json_pack("[o]", gb_run_info_to_json(run));
}

static int64_t shard_count_of(const gb_run_info *run)
{
    json_t *origins = origins_of(run);
    const int64_t count = member_or_one(json_array_get(origins, 0), "shard_count");
    json_decref(origins);
    return count;
}

static gb_status check_same_sweep(const part *first, const part *other, gb_error *error)
{
    const gb_run_info *run = &other->results.run;
    if (run->plan == NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "%s has no " GB_RUN_FILE
                       " to say which sweep it is from; copy the whole folder",
                       other->folder);
    }
    const char *key = gb_plan_difference(first->results.run.plan, run->plan);
    if (key != NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "%s and %s are different sweeps (their plans differ in \"%s\"); merge the "
                       "shards of one, or overlay them with `gridbench plot`",
                       first->folder, other->folder, key);
    }
    if (shard_count_of(run) != shard_count_of(&first->results.run)) {
        return GB_FAIL(error, GB_INVALID,
                       "%s is from a split into %" PRId64 " and %s from one into %" PRId64
                       "; merge the shards of one split",
                       first->folder, shard_count_of(&first->results.run), other->folder,
                       shard_count_of(run));
    }
    return GB_OK;
}

static const json_t *find_shard(const json_t *origins, int64_t shard)
{
    for (size_t i = 0; i < json_array_size(origins); i++) {
        if (member_or_one(json_array_get(origins, i), "shard") == shard) {
            return json_array_get(origins, i);
        }
    }
    return NULL;
}

/* Adds a part's shards to `origins`, but for repeated ones. Those of an earlier merge are in
 * `earlier`: the very same run of a shard may be given again, since it may have grown. */
static void accept_shards(part *candidate, json_t *origins, const json_t *earlier,
                          gb_merge_findings *findings)
{
    json_t *own = origins_of(&candidate->results.run);
    candidate->accepted = json_array();
    for (size_t i = 0; i < json_array_size(own); i++) {
        json_t *origin = json_array_get(own, i);
        const int64_t shard = member_or_one(origin, "shard");
        const json_t *before = find_shard(earlier, shard);
        if (find_shard(origins, shard) != NULL || (before != NULL && !json_equal(before, origin))) {
            gb_strings_add(findings->warnings,
                           "shard %" PRId64 " of %zu is repeated in %s; the first is kept", shard,
                           findings->shard_count, candidate->folder);
        } else {
            json_array_append(origins, origin);
            json_array_append(candidate->accepted, origin);
        }
    }
    json_decref(own);
}

static void list_missing(const json_t *origins, gb_merge_findings *findings)
{
    g_autoptr(GArray) present = g_array_new(FALSE, FALSE, sizeof(int64_t));
    for (size_t i = 0; i <= json_array_size(origins); i++) {
        const json_t *origin = json_array_get(origins, i);
        const int64_t shard =
            origin != NULL ? member_or_one(origin, "shard") : (int64_t)findings->shard_count + 1;
        g_array_append_val(present, shard);
    }
    g_array_sort(present, gb_compare_integers);
    for (guint i = 0; i < present->len; i++) {
        const int64_t first = i > 0 ? g_array_index(present, int64_t, i - 1) + 1 : 1;
        const int64_t last = g_array_index(present, int64_t, i) - 1;
        if (first <= last) {
            g_autofree char *range =
                g_strdup_printf(first < last ? "%" PRId64 "-%" PRId64 : "%" PRId64, first, last);
            gb_append_item(findings->missing, ", ", range);
        }
    }
}

/* Rounds from different runs of a shard must not meet in one row. */
static bool is_accepted(const part *from, const gb_sample *sample)
{
    if (from->results.run.merged == NULL) {
        return json_array_size(from->accepted) > 0;
    }
    return find_shard(from->accepted, sample->shard > 1 ? sample->shard : 1) != NULL;
}

static gb_status copy_samples(const part *from, gb_store *store, gb_error *error)
{
    const gb_results *merged = gb_store_results(store);
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < from->results.sample_count; i++) {
        const gb_sample *sample = from->results.samples[i];
        if (is_accepted(from, sample) &&
            gb_results_find(merged, &sample->key, sample->round) == NULL) {
            status = gb_store_append(store, sample, error);
        }
    }
    return status;
}

static gb_status join(part *parts, size_t count, const char *out, gb_store **store,
                      gb_merge_findings *findings, gb_error *error)
{
    /* If this fails, `out` is new, or gb_store_open says what is wrong with it. */
    gb_results earlier;
    gb_results_load(out, &earlier, NULL);
    gb_run_info run = parts[0].results.run;
    findings->shard_count = (size_t)shard_count_of(&run);
    gb_status status = GB_OK;
    if (earlier.run.merged != NULL &&
        (size_t)shard_count_of(&earlier.run) != findings->shard_count) {
        status = GB_FAIL(error, GB_INVALID, "%s holds another split; give --out a new folder", out);
    }
    json_t *origins = json_array();
    for (size_t i = 0; i < count; i++) {
        accept_shards(&parts[i], origins, earlier.run.merged, findings);
    }
    for (size_t i = 0; i < json_array_size(earlier.run.merged); i++) {
        json_t *origin = json_array_get(earlier.run.merged, i);
        if (find_shard(origins, member_or_one(origin, "shard")) == NULL) {
            json_array_append(origins, origin);
        }
    }
    list_missing(origins, findings);

    run = earlier.run.merged != NULL && gb_plan_difference(earlier.run.plan, run.plan) == NULL
              ? earlier.run
              : run;
    run.shard = run.shard_count = 0;
    run.merged = origins;
    status = status != GB_OK ? status : gb_store_open(out, &run, store, error);
    for (size_t i = 0; status == GB_OK && i < count; i++) {
        status = copy_samples(&parts[i], *store, error);
    }
    json_decref(origins);
    gb_results_free(&earlier);
    return status;
}

static void warn_of_differences(const part *first, const part *other, GPtrArray *warnings)
{
    const gb_run_info *a = &first->results.run;
    const gb_run_info *b = &other->results.run;
    if (other->results.note[0] != '\0') {
        gb_strings_add(warnings, "%s", other->results.note);
    }
    if (strcmp(a->build, b->build) != 0 || strcmp(a->cpu, b->cpu) != 0) {
        gb_strings_add(warnings,
                       "%s and %s ran with different %s; compare times only within a plot",
                       first->folder, other->folder,
                       strcmp(a->cpu, b->cpu) != 0 ? "CPUs" : "builds of gridbench");
    }
}

gb_status gb_merge_folders(const GPtrArray *folders, const char *out, gb_store **store,
                           gb_merge_findings *findings, gb_error *error)
{
    *store = NULL;
    *findings = (gb_merge_findings){.warnings = gb_strings_new(), .missing = g_string_new(NULL)};
    part *parts = g_new0(part, folders->len);
    gb_status status = GB_OK;
    for (size_t i = 0; status == GB_OK && i < folders->len; i++) {
        parts[i].folder = folders->pdata[i];
        status = gb_results_load(parts[i].folder, &parts[i].results, error);
        status = status != GB_OK ? status : check_same_sweep(&parts[0], &parts[i], error);
        if (status == GB_OK) {
            warn_of_differences(&parts[0], &parts[i], findings->warnings);
        }
    }
    status = status != GB_OK ? status : join(parts, folders->len, out, store, findings, error);
    if (status != GB_OK) {
        gb_store_close(*store);
        *store = NULL;
    }
    for (size_t i = 0; i < folders->len; i++) {
        json_decref(parts[i].accepted);
        gb_results_free(&parts[i].results);
    }
    g_free(parts);
    return status;
}

void gb_merge_findings_free(gb_merge_findings *findings)
{
    g_ptr_array_unref(findings->warnings);
    g_string_free(findings->missing, TRUE);
}

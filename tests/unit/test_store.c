/* The results folder: resuming, locking, and what it refuses. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "bench/record/store.h"
#include "bench/support/files.h"
#include "tests/support/samples.h"

typedef struct fixture {
    char *folder;
    char *samples_path;
    gb_run_info run;
} fixture;

static int make_folder(void **state)
{
    fixture *made = calloc(1, sizeof *made);
    *state = made;
    if (made == NULL || gb_folder_create_temporary(&made->folder, NULL) != GB_OK) {
        return -1;
    }
    made->samples_path = g_build_filename(made->folder, GB_SAMPLES_FILE, NULL);
    made->run = (gb_run_info){.plan = json_pack("{ss sf}", "kernels", "a", "timeout", 1.0 / 3),
                              .build = "1111",
                              .cores = 2,
                              .openmp = "OMP_PROC_BIND=close",
                              .cpu = "caf\351"};
    return 0;
}

static int remove_folder(void **state)
{
    fixture *made = *state;
    gb_folder_remove(made->folder);
    json_decref(made->run.plan);
    free(made->folder);
    free(made->samples_path);
    free(made);
    return 0;
}

static gb_store *open_store(const fixture *place)
{
    gb_store *store = NULL;
    assert_int_equal(gb_store_open(place->folder, &place->run, &store, NULL), GB_OK);
    return store;
}

/* Opens the folder, adds the rounds up to `last` that it lacks, and closes it. */
static void sweep_to(const fixture *place, int32_t last)
{
    gb_store *store = open_store(place);
    gb_sample sample = sample_of("a", 10, 100);
    for (sample.round = 1; sample.round <= last; sample.round++) {
        if (!gb_results_find(gb_store_results(store), &sample.key, sample.round)) {
            assert_int_equal(gb_store_append(store, &sample, NULL), GB_OK);
        }
    }
    gb_store_close(store);
}

static char *contents_of(const char *path)
{
    char *contents = NULL;
    assert_int_equal(gb_file_read(path, &contents, NULL, NULL), GB_OK);
    return contents;
}

static void assert_refused(const fixture *place, const gb_run_info *run, const char *why)
{
    gb_store *store = NULL;
    gb_error error;
    assert_int_equal(gb_store_open(place->folder, run, &store, &error), GB_INVALID);
    assert_non_null(strstr(error.message, why));
}

static void write_file(const fixture *place, const char *name, const char *text)
{
    char *path = g_build_filename(place->folder, name, NULL);
    assert_int_equal(gb_file_replace(path, text, strlen(text), NULL), GB_OK);
    free(path);
}

static void a_sample_reads_back_as_it_was_written(void **state)
{
    const fixture *place = *state;
    const gb_timed_query queries[] = {{3.41421356, 2, 12.5}, {-1, -1, 7}};
    const gb_counter counters[] = {{"messages", 12}};
    gb_sample sample = sample_of("caf\351 \"x\"\n", 100000, 1234.5);
    sample.queries = queries;
    sample.query_count = 2;
    sample.counters = counters;
    sample.counter_count = 1;
    sample.measured.peak_bytes = INT64_C(12000000000);
    sample.grid.seed = INT64_MAX;
    sample.key.side = GB_SIDE_OLD;
    sample.key.ranks = 0;
    gb_sample wrong = sample_of("b", 10, 777777);
    wrong.outcome = GB_OUTCOME_WRONG;
    gb_store *store = open_store(place);
    assert_int_equal(gb_store_append(store, &sample, NULL), GB_OK);
    assert_int_equal(gb_store_append(store, &wrong, NULL), GB_OK);
    assert_int_equal(gb_store_append(store, &sample, NULL), GB_INVALID);
    gb_store_close(store);

    gb_results results;
    assert_int_equal(gb_results_load(place->folder, &results, NULL), GB_OK);
    const gb_sample *read = results.samples[0];
    assert_ptr_equal(gb_results_find(&results, &sample.key, 1), read);
    assert_int_equal(gb_key_cells(&read->key), INT64_C(10000000000));
    assert_int_equal(read->measured.peak_bytes, sample.measured.peak_bytes);
    assert_int_equal(read->grid.seed, INT64_MAX);
    assert_close(read->measured.time_ns, 1234.5, 0);
    assert_memory_equal(read->queries, queries, sizeof queries);
    assert_string_equal(read->counters->name, "messages");
    assert_string_equal(read->machine, "");
    gb_results_free(&results);

    g_autofree char *contents = contents_of(place->samples_path);
    assert_null(strstr(contents, "777777"));
}

static void a_file_cut_anywhere_resumes_to_the_same_bytes(void **state)
{
    const fixture *place = *state;
    sweep_to(place, 2);
    g_autofree char *whole = contents_of(place->samples_path);
    for (size_t length = 0; length <= strlen(whole); length++) {
        const size_t in_line = length % (strlen(whole) / 2);
        if (in_line > 2 && in_line + 3 < strlen(whole) / 2 && length % 37 != 0) {
            continue; /* all the cuts near a newline, and a sample of the others */
        }
        assert_int_equal(truncate(place->samples_path, (off_t)length), 0);
        gb_results results;
        assert_int_equal(gb_results_load(place->folder, &results, NULL), GB_OK);
        assert_int_equal(results.note[0] != '\0', in_line > 0 && in_line + 1 < strlen(whole) / 2);
        gb_results_free(&results);
        sweep_to(place, 2);
        g_autofree char *resumed = contents_of(place->samples_path);
        assert_string_equal(resumed, whole);
    }
}

static void a_full_disk_leaves_whole_lines(void **state)
{
    const fixture *place = *state;
    sweep_to(place, 3);
    g_autofree char *before = contents_of(place->samples_path);
    gb_store *store = open_store(place);
    gb_sample sample = sample_of("b", 10, 100);
    gb_error error;

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    const struct rlimit tight = {strlen(before) + 50, usual.rlim_max};
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const gb_status status = gb_store_append(store, &sample, &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    gb_store_close(store);

    assert_int_equal(status, GB_SYSTEM);
    assert_non_null(strstr(error.message, "resume"));
    g_autofree char *after = contents_of(place->samples_path);
    assert_string_equal(after, before);
}

static void a_folder_has_one_writer(void **state)
{
    const fixture *place = *state;
    gb_store *store = open_store(place);
    assert_refused(place, &place->run, "locked");
    gb_store_close(store);
    sweep_to(place, 1);
}

static void another_sweep_is_refused(void **state)
{
    const fixture *place = *state;
    sweep_to(place, 1);
    gb_run_info other = place->run;
    other.build = "2222";
    assert_refused(place, &other, "program has changed");
    other = place->run;
    other.cpu = "other";
    assert_refused(place, &other, "another CPU");
    other = place->run;
    other.shard = other.shard_count = 2;
    assert_refused(place, &other, "another shard");
    other = place->run;
    other.launcher = "srun";
    assert_refused(place, &other, "another launcher");
    other = place->run;
    other.cores = 1;
    assert_refused(place, &other, "it ran on 2 cores, not 1");
    other = place->run;
    other.openmp = "OMP_PROC_BIND=close OMP_THREAD_LIMIT=1";
    assert_refused(place, &other, "other OpenMP settings");
    other.openmp = "OMP_NUM_THREADS=7 OMP_PROC_BIND=close"; /* no worker inherits that one */
    gb_store *store = NULL;
    assert_int_equal(gb_store_open(place->folder, &other, &store, NULL), GB_OK);
    gb_store_close(store);
    json_object_set_new(place->run.plan, "plugins", json_string("3333"));
    assert_refused(place, &place->run, "\"plugins\"");
}

static void a_folder_that_is_not_ours_is_left_alone(void **state)
{
    const fixture *place = *state;
    write_file(place, "thesis.tex", "");
    assert_refused(place, &place->run, "thesis.tex");
    write_file(place, GB_RUN_FILE, "{\"distance\": \"10 km\"}");
    assert_refused(place, &place->run, "not gridbench's");
    write_file(place, GB_RUN_FILE, "{\"format\": 2}");
    assert_refused(place, &place->run, "newer");
    assert_false(gb_path_exists(place->samples_path));
}

static void a_kill_before_the_first_round_leaves_a_usable_folder(void **state)
{
    const fixture *place = *state;
    write_file(place, GB_SAMPLES_FILE, "someone else's\n");
    assert_refused(place, &place->run, "not empty");
    write_file(place, GB_SAMPLES_FILE, "");
    write_file(place, ".run.json.123.tmp", "{\"for");
    sweep_to(place, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_sample_reads_back_as_it_was_written, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(a_file_cut_anywhere_resumes_to_the_same_bytes, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(a_full_disk_leaves_whole_lines, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_folder_has_one_writer, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(another_sweep_is_refused, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_folder_that_is_not_ours_is_left_alone, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(a_kill_before_the_first_round_leaves_a_usable_folder,
                                        make_folder, remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

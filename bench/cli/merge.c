/* gridbench merge: joins the shards of a sweep. */
#include "bench/record/merge.h"
#include "bench/cli/commands.h"
#include "bench/report/report.h"
#include "bench/support/messages.h"

static int run_merge(const gb_arguments *arguments, char *const *argv)
{
    (void)argv;
    gb_error error;
    const char *out = gb_arguments_value(arguments, "out");
    if (out == NULL || out[0] == '\0') {
        gb_describe_error(&error, GB_INVALID, "merge needs --out DIR, the folder to write");
        return gb_report_error(&error);
    }
    g_autoptr(gb_store) store = NULL;
    gb_merge_findings findings = {0};
    gb_status status = gb_merge_folders(arguments->operands, out, &store, &findings, &error);
    int exit_status = GB_EXIT_DONE;
    if (status == GB_OK) {
        for (guint i = 0; i < findings.warnings->len; i++) {
            gb_warn("%s", (const char *)findings.warnings->pdata[i]);
        }
        if (findings.missing->len > 0) {
            gb_warn("missing shards: %s of %zu; run them, and merge them into the same folder",
                    findings.missing->str, findings.shard_count);
            exit_status = GB_EXIT_FAILED;
        }
        const gb_results *merged = gb_store_results(store);
        printf("Merged %zu of %zu shards: %zu samples.\n", json_array_size(merged->run.merged),
               findings.shard_count, merged->sample_count);
        status = merged->sample_count > 0 ? gb_report_rebuild(out, stdout, &error) : GB_OK;
    }
    gb_merge_findings_free(&findings);
    return status == GB_OK ? exit_status : gb_report_error(&error);
}

static const gb_flag flags[] = {
    {.name = "out",
     .letter = 'o',
     .value = "DIR",
     .help = "The folder to write: a new one, or an earlier merge of the same sweep."},
    {0}};

static const gb_example examples[] = {
    {"Run a sweep as two shards, as two machines would",
     "for i in 1 2; do gridbench sweep --problem grid4 --kernel queue-bfs --size 50x50 --rounds 1 "
     "--shard $i/2 --out part$i; done"},
    {"Join them", "gridbench merge part1 part2 --out whole"},
    {0}};

const gb_command gb_merge_command = {
    .name = "merge",
    .summary = "Join the shards of a sweep into one results folder",
    .usage = "DIR... --out DIR",
    .description =
        "Copies the samples of folders made by `sweep --shard`, keeping each row's machine, and "
        "builds the summary, the plots and the report. A repeated shard is reported and left out. "
        "If shards are missing, the rest are merged and the exit status is 1. Folders of different "
        "sweeps are refused; `gridbench plot` overlays those.",
    .flags = flags,
    .examples = examples,
    .least_operands = 1,
    .most_operands = -1,
    .run = run_merge};

/* The regression gate: matching old rows with new ones, and reaching a verdict. */
#include "bench/analysis/gate.h"

#include <math.h>

#include "bench/analysis/contrast.h"

/* The pairs of rows that have been matched so far. */
typedef struct matches {
    GArray *changes;
    GArray *contrasts; /* of the rows whose times are judged */
    GArray *judged;    /* for each contrast, the index of its change */
    size_t common;     /* the rows that both runs have */
} matches;

static matches no_matches(void)
{
    return (matches){g_array_new(FALSE, FALSE, sizeof(gb_change)),
                     g_array_new(FALSE, FALSE, sizeof(gb_contrast)),
                     g_array_new(FALSE, FALSE, sizeof(guint)), 0};
}

/* A pair that is `ok` on both sides is left undecided, for its times to settle. */
static gb_change_kind kind_by_outcomes(const gb_row *old_row, const gb_row *new_row)
{
    if (gb_row_is_faulty(new_row)) {
        return GB_CHANGE_FAILING;
    }
    if (!gb_row_is_ok(old_row)) {
        return old_row == NULL || gb_row_is_ok(new_row) ? GB_CHANGE_NEW : GB_CHANGE_UNCHANGED;
    }
    if (!gb_row_is_ok(new_row)) {
        return new_row == NULL ? GB_CHANGE_MISSING : GB_CHANGE_FAILING;
    }
    return GB_CHANGE_UNDECIDED;
}

static gb_change *add_change(matches *found, const gb_case *within, const gb_row *old_row,
                             const gb_row *new_row)
{
    const gb_change change = {
        kind_by_outcomes(old_row, new_row), within, old_row, new_row, gb_no_estimate(), NAN};
    found->common += old_row != NULL && new_row != NULL;
    g_array_append_val(found->changes, change);
    return &g_array_index(found->changes, gb_change, found->changes->len - 1);
}

/* The contrast is that of the latest change. */
static void add_contrast(matches *found, const gb_contrast *contrast)
{
    const guint latest = found->changes->len - 1;
    g_array_append_vals(found->contrasts, contrast, 1);
    g_array_append_val(found->judged, latest);
}

typedef struct references {
    const gb_row *old_row;
    const gb_row *new_row;
} references;

/* The baseline if both cases have it, else the yardstick if both have the same, else none. */
static references find_references(const gb_case *old_case, const gb_case *new_case,
                                  const char *baseline)
{
    const gb_row *candidates[] = {baseline != NULL ? gb_case_find_kernel(new_case, baseline) : NULL,
                                  new_case->yardstick};
    for (size_t i = 0; i < G_N_ELEMENTS(candidates); i++) {
        const gb_row *old_row =
            candidates[i] != NULL ? gb_case_find_row(old_case, candidates[i]->key) : NULL;
        if (gb_row_is_ok(old_row)) {
            return (references){old_row, candidates[i]};
        }
    }
    return (references){NULL, NULL};
}

static void match_cases(matches *found, const gb_case *old_case, const gb_case *new_case,
                        const char *baseline)
{
    const references reference = find_references(old_case, new_case, baseline);
    for (size_t i = 0; i < new_case->row_count; i++) {
        const gb_row *new_row = &new_case->rows[i];
        const gb_row *old_row = gb_case_find_row(old_case, new_row->key);
        gb_change *change = add_change(found, new_case, old_row, new_row);
        gb_contrast contrast;
        if (new_row == reference.new_row) {
            change->kind = GB_CHANGE_UNCHANGED; /* by definition */
        } else if (change->kind == GB_CHANGE_UNDECIDED &&
                   gb_contrast_runs(old_row, reference.old_row, new_row, reference.new_row,
                                    &contrast)) {
            add_contrast(found, &contrast);
        }
    }
    for (size_t i = 0; i < old_case->row_count; i++) {
        const gb_row *old_row = &old_case->rows[i];
        if (gb_row_is_ok(old_row) && gb_case_find_row(new_case, old_row->key) == NULL) {
            add_change(found, old_case, old_row, NULL);
        }
    }
}

static const gb_row *find_on_side(const gb_case *within, const gb_row *row, gb_side side)
{
    gb_key key = *row->key;
    key.side = side;
    return gb_case_find_row(within, &key);
}

static void match_sides(matches *found, const gb_case *within)
{
    for (size_t i = 0; i < within->row_count; i++) {
        const gb_row *new_row = &within->rows[i];
        const gb_row *old_row = find_on_side(within, new_row, GB_SIDE_OLD);
        gb_contrast contrast;
        if (add_change(found, within, old_row, new_row)->kind == GB_CHANGE_UNDECIDED &&
            gb_contrast_sides(old_row, new_row, &contrast)) {
            add_contrast(found, &contrast);
        }
    }
    for (size_t i = 0; i < within->other_count; i++) {
        const gb_row *old_row = &within->rows[within->row_count + i];
        if (old_row->key->role == GB_ROLE_KERNEL && gb_row_is_ok(old_row) &&
            find_on_side(within, old_row, GB_SIDE_NEW) == NULL) {
            add_change(found, within, old_row, NULL);
        }
    }
}

/* Settles the changes that have a contrast, and returns the verdict's resolution. */
static double decide_changes(const matches *found, double threshold)
{
    const size_t count = found->contrasts->len;
    double *resolutions = g_new(double, count);
    gb_bound_contrasts((gb_contrast *)found->contrasts->data, count);
    for (size_t i = 0; i < count; i++) {
        const gb_contrast *contrast = &g_array_index(found->contrasts, gb_contrast, i);
        gb_change *change =
            &g_array_index(found->changes, gb_change, g_array_index(found->judged, guint, i));
        resolutions[i] = fmax(log1p(threshold), contrast->margin);
        change->kind = fabs(contrast->change) <= resolutions[i] ? GB_CHANGE_UNCHANGED
                       : contrast->change > 0                   ? GB_CHANGE_SLOWER
                                                                : GB_CHANGE_FASTER;
        change->ratio =
            (gb_estimate){exp(contrast->change), exp(contrast->change - contrast->margin),
                          exp(contrast->change + contrast->margin)};
        change->drift = exp(contrast->drift);
    }
    gb_sort_numbers(resolutions, count);
    const double typical = expm1(gb_median(resolutions, count));
    g_free(resolutions);
    return typical;
}

static int compare_changes(const void *first, const void *second)
{
    const gb_change *a = first;
    const gb_change *b = second;
    int order = gb_order(a->kind, b->kind);
    order = order != 0 ? order : gb_key_compare(a->within->key, b->within->key, GB_CASE_AXES);
    return order != 0 ? order
                      : gb_key_compare(gb_change_row(a)->key, gb_change_row(b)->key, GB_ALL_AXES);
}

/* Whether some row looks slower, amid noise that would hide even a doubled time. */
static bool is_too_noisy(const gb_verdict *verdict)
{
    bool suspect = false;
    for (size_t i = 0; i < verdict->change_count; i++) {
        suspect |= verdict->changes[i].ratio.value > 1 + verdict->options.threshold;
    }
    return suspect && verdict->resolution > fmax(1, 2 * verdict->options.threshold);
}

/* A wrong answer or a crash needs no old row to be compared with, so it comes first. */
static gb_gate_result find_result(const gb_verdict *verdict, const matches *found)
{
    if (verdict->faulty_rows > 0) {
        return GB_GATE_FAILED;
    }
    if (found->common == 0) {
        return GB_GATE_NOTHING_IN_COMMON;
    }
    if (verdict->counts[GB_CHANGE_SLOWER] + verdict->lost_rows > 0) {
        return GB_GATE_FAILED;
    }
    if (verdict->counts[GB_CHANGE_UNDECIDED] > 0) {
        return GB_GATE_TOO_FEW_ROUNDS;
    }
    if (found->judged->len == 0) {
        return GB_GATE_NOTHING_TIMED;
    }
    return is_too_noisy(verdict) ? GB_GATE_TOO_NOISY : GB_GATE_PASSED;
}

/* Frees the matches. */
static gb_verdict conclude(matches *found, const gb_gate_options *options)
{
    gb_verdict verdict = {.options = *options,
                          .change_count = found->changes->len,
                          .resolution = decide_changes(found, options->threshold)};
    g_array_sort(found->changes, compare_changes);
    verdict.changes = (gb_change *)g_array_free(found->changes, FALSE);
    for (size_t i = 0; i < verdict.change_count; i++) {
        verdict.counts[verdict.changes[i].kind]++;
        verdict.faulty_rows += gb_row_is_faulty(verdict.changes[i].new_row);
    }
    if (!options->allow_missing) {
        verdict.lost_rows = verdict.counts[GB_CHANGE_FAILING] - verdict.faulty_rows +
                            verdict.counts[GB_CHANGE_MISSING];
    }
    verdict.result = find_result(&verdict, found);
    g_array_unref(found->contrasts);
    g_array_unref(found->judged);
    return verdict;
}

static int compare_case_keys(const void *first, const void *second)
{
    return gb_key_compare((*(const gb_case *const *)first)->key,
                          (*(const gb_case *const *)second)->key, GB_CASE_AXES);
}

static GPtrArray *cases_by_key(const gb_summary *summary)
{
    GPtrArray *cases = g_ptr_array_new();
    for (size_t i = 0; i < summary->case_count; i++) {
        g_ptr_array_add(cases, &summary->cases[i]);
    }
    g_ptr_array_sort(cases, compare_case_keys);
    return cases;
}

gb_status gb_judge_runs(const gb_summary *old_run, const gb_summary *new_run,
                        const gb_gate_options *options, gb_verdict *verdict, gb_error *error)
{
    if (gb_check_baseline(old_run, options->baseline, error) != GB_OK ||
        gb_check_baseline(new_run, options->baseline, error) != GB_OK) {
        return GB_INVALID;
    }
    matches found = no_matches();
    const gb_case none = {0};
    g_autoptr(GPtrArray) old_cases = cases_by_key(old_run);
    g_autoptr(GPtrArray) new_cases = cases_by_key(new_run);
    for (guint i = 0, j = 0; i < old_cases->len || j < new_cases->len;) {
        const int order = i == old_cases->len ? 1
                          : j == new_cases->len
                              ? -1
                              : compare_case_keys(&old_cases->pdata[i], &new_cases->pdata[j]);
        match_cases(&found, order <= 0 ? old_cases->pdata[i++] : &none,
                    order >= 0 ? new_cases->pdata[j++] : &none, options->baseline);
    }
    *verdict = conclude(&found, options);
    return GB_OK;
}

gb_status gb_judge_sides(const gb_summary *run, const gb_gate_options *options, gb_verdict *verdict,
                         gb_error *error)
{
    if (options->baseline != NULL) {
        return GB_FAIL(error, GB_INVALID,
                       "each row is compared with its own old side, so leave out --baseline");
    }
    matches found = no_matches();
    for (size_t i = 0; i < run->case_count; i++) {
        match_sides(&found, &run->cases[i]);
    }
    *verdict = conclude(&found, options);
    return GB_OK;
}

const gb_row *gb_change_row(const gb_change *change)
{
    return change->new_row != NULL ? change->new_row : change->old_row;
}

void gb_verdict_free(gb_verdict *verdict)
{
    g_free(verdict->changes);
    *verdict = (gb_verdict){0};
}

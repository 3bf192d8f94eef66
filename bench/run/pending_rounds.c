/* What is still to be measured. */
#include "bench/run/pending_rounds.h"

#include <inttypes.h>

/* The rounds of a row are finished in order, and a failed one is its last. */
static const gb_sample *last_round(const gb_results *results, const gb_key *key)
{
    const gb_sample *last = NULL;
    for (int32_t round = 1;; round++) {
        const gb_sample *sample = gb_results_find(results, key, round);
        if (sample == NULL) {
            return last;
        }
        last = sample;
    }
}

/* Whether the row has run this round, or is going to. */
static bool takes_part(const gb_results *results, const gb_key *key, int32_t round)
{
    const gb_sample *own = gb_results_find(results, key, round);
    if (own != NULL) {
        return own->outcome != GB_OUTCOME_SKIPPED;
    }
    const gb_sample *before = gb_results_find(results, key, round - 1);
    return round == 1 || (before != NULL && before->outcome == GB_OUTCOME_OK);
}

bool gb_round_is_pending(const gb_results *results, const gb_planned_case *planned,
                         const gb_planned_row *row, int32_t round)
{
    if (gb_results_find(results, &row->key, round) != NULL ||
        !takes_part(results, &row->key, round)) {
        return false;
    }
    for (guint i = 0; i < planned->rows->len; i++) {
        const gb_key *other = &gb_planned_row_at(planned, i)->key;
        if (other->role == GB_ROLE_KERNEL && takes_part(results, other, round)) {
            return true;
        }
    }
    return false;
}

bool gb_case_has_round(const gb_results *results, const gb_planned_case *planned, int32_t round,
                       gb_noise_test *is_noisy)
{
    if (round <= planned->rounds || round > planned->max_rounds) {
        return round <= planned->rounds;
    }
    size_t count = 0;
    const gb_sample *const *samples = gb_results_of_case(results, &planned->key, &count);
    if (count == 0) {
        return false;
    }
    const gb_sample *last = samples[count - 1];
    const bool begun = last->round >= round; /* before the sweep was stopped */
    return begun ||
           (last->round == round - 1 && !last->grid.disconnected && is_noisy(samples, count));
}

static bool is_smaller_in_series(const gb_key *smaller, const gb_key *key)
{
    return smaller->rows <= key->rows && smaller->cols <= key->cols &&
           gb_key_cells(smaller) < gb_key_cells(key) &&
           gb_key_compare(smaller, key, GB_CASE_AXES & ~GB_SIZE_AXES) == 0;
}

char *gb_reason_to_skip(const gb_results *results, const GPtrArray *cases,
                        const gb_planned_row *row)
{
    if (gb_results_find(results, &row->key, 1) != NULL) {
        return NULL;
    }
    for (guint i = 0; i < cases->len; i++) {
        const gb_key *other = &((const gb_planned_case *)cases->pdata[i])->key;
        if (!is_smaller_in_series(other, &row->key)) {
            continue;
        }
        const gb_key smaller = gb_key_with(&row->key, other, GB_SIZE_AXES);
        const gb_sample *last = last_round(results, &smaller);
        const gb_outcome outcome = last != NULL ? last->outcome : GB_OUTCOME_OK;
        if (outcome == GB_OUTCOME_TIMEOUT || outcome == GB_OUTCOME_OUT_OF_MEMORY) {
            return g_strdup_printf("it %s on the smaller grid of %" PRId64 "x%" PRId64,
                                   outcome == GB_OUTCOME_TIMEOUT ? "timed out"
                                                                 : "ran out of memory",
                                   smaller.rows, smaller.cols);
        }
    }
    return g_strdup(row->refusal);
}

double gb_guess_seconds_left(const gb_results *results, const gb_planned_case *planned)
{
    double seconds = 0;
    bool has_kernel = false;
    for (guint i = 0; i < planned->rows->len; i++) {
        const gb_planned_row *row = gb_planned_row_at(planned, i);
        const gb_sample *last = last_round(results, &row->key);
        const int32_t left = planned->rounds - (last != NULL ? last->round : 0);
        if (left > 0 && (last != NULL ? last->outcome == GB_OUTCOME_OK : row->refusal == NULL)) {
            seconds += left * row->round_seconds;
            has_kernel = has_kernel || row->key.role == GB_ROLE_KERNEL;
        }
    }
    return has_kernel ? seconds + planned->setup_seconds : 0;
}

/* A summary and its trends as the JSON that `compare DIR --format json` prints. */
#include "bench/report/tables/exports.h"

#include <math.h>

#include "bench/analysis/trends.h"
#include "bench/report/labels.h"
#include "bench/report/tables/cells.h"
#include "bench/report/tables/writers.h"

static void start_row(gb_table *table, const gb_series *series)
{
    const gb_case *first = series->cases;
    gb_table_add_row(table);
    gb_table_axes(table, first->key, GB_WORK_AXES);
    gb_table_text(table, "grid", first->grid.name);
    gb_table_text(table, "shape", first->grid.shape);
    gb_table_axes(table, first->key, GB_CASE_AXES & ~(GB_AXIS(GRID) | GB_SIZE_AXES));
}

static void add_growth_rows(gb_table *table, const gb_series *series)
{
    g_autoptr(GArray) growths = gb_find_growths(series);
    for (guint i = 0; i < growths->len; i++) {
        const gb_growth *growth = &g_array_index(growths, gb_growth, i);
        start_row(table, series);
        gb_table_axes(table, growth->row->key, GB_KERNEL_AXES);
        gb_table_value(table, "sizes", (double)growth->sizes);
        gb_table_estimate(table, "exponent", growth->exponent);
    }
}

static void add_crossing_rows(gb_table *table, const gb_series *series)
{
    g_autoptr(GArray) crossings = gb_find_crossings(series);
    for (guint i = 0; i < crossings->len; i++) {
        const gb_crossing *crossing = &g_array_index(crossings, gb_crossing, i);
        start_row(table, series);
        gb_table_take(table, "faster_below", gb_row_label(crossing->before));
        gb_table_take(table, "faster_above", gb_row_label(crossing->after));
        gb_table_estimate(table, "cells", crossing->cells);
    }
}

static void add_mean_rows(gb_table *table, const gb_mean_ranking *ranking)
{
    for (size_t i = 0; i < ranking->mean_count; i++) {
        const gb_mean_speedup *mean = &ranking->means[i];
        gb_table_add_row(table);
        gb_table_axes(table, mean->row->key, GB_WORK_AXES);
        gb_table_text(table, "over", ranking->maps ? "maps" : "generated");
        gb_table_take(table, "baseline", gb_row_label(ranking->baseline));
        gb_table_axes(table, mean->row->key, GB_KERNEL_AXES);
        gb_table_value(table, "cases", (double)mean->cases);
        gb_table_value(table, "wins", (double)mean->wins);
        gb_table_value(table, "rank", mean->place > 0 ? mean->place : (double)NAN);
        gb_table_estimate(table, "speedup", mean->speedup);
    }
}

json_t *gb_summary_to_json(const gb_summary *summary)
{
    g_autoptr(gb_table) rows = gb_tabulate_summary(summary);
    g_autoptr(gb_table) growths = gb_table_new(NULL);
    g_autoptr(gb_table) crossings = gb_table_new(NULL);
    g_autoptr(gb_table) means = gb_table_new(NULL);
    for (size_t i = 0; i < summary->series_count; i++) {
        add_growth_rows(growths, &summary->series[i]);
        add_crossing_rows(crossings, &summary->series[i]);
    }
    g_autoptr(GArray) rankings = gb_find_mean_rankings(summary);
    for (guint i = 0; i < rankings->len; i++) {
        add_mean_rows(means, &g_array_index(rankings, gb_mean_ranking, i));
    }
    return json_pack("{so so so so}", "rows", gb_table_to_json(rows), "growth",
                     gb_table_to_json(growths), "crossings", gb_table_to_json(crossings), "means",
                     gb_table_to_json(means));
}

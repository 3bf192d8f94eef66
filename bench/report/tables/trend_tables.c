/* The tables that span several cases, for people. */
#include "bench/report/tables/tabulate.h"

#include <math.h>

#include "bench/report/labels.h"
#include "bench/report/tables/cells.h"

static gb_table *start_table(const char *heading, const gb_series *series)
{
    g_autofree char *label = gb_series_label(series->cases);
    return gb_table_new(g_strdup_printf("%s: %s", heading, label));
}

gb_table *gb_tabulate_winners(const gb_series *series)
{
    gb_table *table = start_table("Fastest by size", series);
    for (size_t i = 0; i < series->case_count; i++) {
        const gb_case *within = &series->cases[i];
        const double cells = (double)within->cells;
        gb_table_add_row(table);
        gb_table_number(table, "size", cells, "%s", gb_size_label(within).text);
        gb_show_amount(table, "cells", cells);
        gb_show_winner(table, within);
        if (within->winner != NULL) {
            gb_show_number(table, "ns a cell", within->winner->time_ns.value / cells);
        }
    }
    return gb_table_drop_empty_columns(table);
}

gb_table *gb_tabulate_growths(const gb_series *series)
{
    gb_table *table = start_table("Time grows as cells^exponent", series);
    g_autoptr(GArray) growths = gb_find_growths(series);
    for (guint i = 0; i < growths->len; i++) {
        const gb_growth *growth = &g_array_index(growths, gb_growth, i);
        const gb_estimate exponent = growth->exponent;
        gb_table_add_row(table);
        gb_table_take(table, "kernel", gb_row_label(growth->row));
        gb_table_number(table, "exponent", exponent.value, "%.2f", exponent.value);
        gb_table_number(table, "95%", exponent.high - exponent.low, "%.2f to %.2f", exponent.low,
                        exponent.high);
        gb_show_count(table, "sizes", growth->sizes);
    }
    return gb_table_drop_empty_columns(table);
}

gb_table *gb_tabulate_crossings(const gb_series *series)
{
    gb_table *table = start_table("Crossings", series);
    g_autoptr(GArray) crossings = gb_find_crossings(series);
    for (guint i = 0; i < crossings->len; i++) {
        const gb_crossing *crossing = &g_array_index(crossings, gb_crossing, i);
        gb_table_add_row(table);
        gb_table_take(table, "faster below", gb_row_label(crossing->before));
        gb_table_take(table, "faster above", gb_row_label(crossing->after));
        gb_show_amount(table, "cells", crossing->cells.value);
        gb_show_amount(table, "between", crossing->cells.low);
        gb_show_amount(table, "and", crossing->cells.high);
    }
    return table;
}

gb_table *gb_tabulate_means(const gb_mean_ranking *ranking)
{
    g_autofree char *work = gb_work_label(ranking->baseline->key);
    g_autofree char *baseline = gb_row_label(ranking->baseline);
    gb_table *table = gb_table_new(
        g_strdup_printf("%s, over %zu %s: geometric mean of the speed-ups over %s", work,
                        ranking->case_count, ranking->maps ? "maps" : "cases", baseline));
    for (size_t i = 0; i < ranking->mean_count; i++) {
        const gb_mean_speedup *mean = &ranking->means[i];
        gb_table_add_row(table);
        gb_show_place(table, mean->place, mean->tied);
        gb_table_take(table, "kernel", gb_row_label(mean->row));
        gb_show_ratio(table, "speed-up", mean->speedup);
        gb_show_count(table, "fastest or tied in", mean->wins);
        gb_show_count(table, "ran in", mean->cases);
    }
    return table;
}

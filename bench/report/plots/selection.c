/* Has every family make its plots, and thins out those that are much alike. */
#include "bench/report/plots/selection.h"

#include "bench/report/plots/plotter.h"
#include "bench/support/strings.h"

/* Overlaid folders may come from different machines, and so may the parts of a merged one. */
static bool has_one_cpu(const gb_report_data *data)
{
    const gb_run_info *first = &data->folders[0].results.run;
    bool same = true;
    for (size_t i = 0; i < data->folder_count; i++) {
        const gb_run_info *run = &data->folders[i].results.run;
        same &= memcmp(run->cache_bytes, first->cache_bytes, sizeof run->cache_bytes) == 0;
        for (size_t part = 0; part < json_array_size(run->merged); part++) {
            const char *cpu =
                json_string_value(json_object_get(json_array_get(run->merged, part), "cpu"));
            same &= cpu == NULL || strcmp(cpu, run->cpu) == 0;
        }
    }
    return same;
}

GPtrArray *gb_select_plots(const gb_report_data *data)
{
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(gb_plot_case));
    for (size_t folder = 0; folder < data->folder_count; folder++) {
        const gb_summary *summary = &data->folders[folder].summary;
        for (size_t i = 0; i < summary->case_count; i++) {
            const gb_plot_case item = {&summary->cases[i], folder, false};
            g_array_append_vals(cases, &item, item.within->row_count > 0);
        }
    }
    g_autoptr(GPtrArray) other_kernels = gb_strings_new();
    gb_plotter plotter = {data, cases, other_kernels,
                          g_ptr_array_new_with_free_func((GDestroyNotify)gb_figure_free)};
#define CALL(family) gb_plot_##family(&plotter);
    GB_PLOT_FAMILIES(CALL)
    for (guint i = 0; i < plotter.figures->len && has_one_cpu(data); i++) {
        ((gb_figure *)plotter.figures->pdata[i])->cache_bytes =
            data->folders[0].results.run.cache_bytes;
    }
    return plotter.figures;
}

static bool is_in_spread(size_t position, size_t count, size_t most)
{
    bool found = most == 0 || count <= most || position == count - 1;
    for (size_t i = 0; !found && i + 1 < most; i++) {
        found = position == i * (count - 1) / (most - 1);
    }
    return found;
}

static void thin(GPtrArray *figures, bool among_alike)
{
    g_autoptr(GPtrArray) surplus = g_ptr_array_new();
    for (guint i = 0; i < figures->len; i++) {
        gb_figure *figure = figures->pdata[i];
        const gb_plot_kind *kind = figure->kind;
        size_t position = 0;
        size_t count = 0;
        for (guint j = 0; j < figures->len; j++) {
            const gb_figure *other = figures->pdata[j];
            if (other->kind == kind &&
                (!among_alike || g_strcmp0(other->alike, figure->alike) == 0)) {
                position += j < i;
                count++;
            }
        }
        if (!is_in_spread(position, count, among_alike ? kind->most_alike : kind->most)) {
            g_ptr_array_add(surplus, figure);
        }
    }
    for (guint i = 0; i < surplus->len; i++) {
        g_ptr_array_remove(figures, surplus->pdata[i]);
    }
}

size_t gb_thin_plots(GPtrArray *figures)
{
    const size_t before = figures->len;
    thin(figures, true);
    thin(figures, false);
    return before - figures->len;
}

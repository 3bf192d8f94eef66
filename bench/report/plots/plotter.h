/* What every family of plots works with. A family sorts the cases of all the folders into groups,
 * and makes a figure of each group that has something to show. */
#ifndef GRIDBENCH_BENCH_REPORT_PLOTS_PLOTTER_H
#define GRIDBENCH_BENCH_REPORT_PLOTS_PLOTTER_H

#include "bench/report/labels.h"
#include "bench/report/plots/figure.h"
#include "bench/report/report_data.h"

typedef struct gb_plot_case {
    const gb_case *within;
    size_t folder;
    bool covered; /* some plot compares its kernels already */
} gb_plot_case;

typedef struct gb_plotter {
    const gb_report_data *data;
    GArray *cases;            /* of gb_plot_case */
    GPtrArray *other_kernels; /* see gb_kernel_style_of */
    GPtrArray *figures;
} gb_plotter;

#define GB_DECLARE_FAMILY(family) void gb_plot_##family(gb_plotter *plotter);
GB_PLOT_FAMILIES(GB_DECLARE_FAMILY)

/* Cases that agree in all three strings form a group. The strings are freed for the family that
 * sets them, and only the subject is needed. */
typedef struct gb_grouping {
    char *subject;  /* for the reader; make it with gb_subject_label */
    char *identity; /* what else must be equal; it also orders the groups that are alike */
    char *alike;    /* shared by groups that are much alike, whose plots may be thinned out */
    double order;   /* within the group */
} gb_grouping;

typedef struct gb_plot_group {
    const char *subject, *alike;
    gb_plot_case **cases;
    size_t count;
} gb_plot_group;

/* Calls `classify` for each case, which false leaves out, and then `draw` for each group. */
void gb_for_each_group(gb_plotter *plotter, bool (*classify)(const gb_plot_case *, gb_grouping *),
                       void (*draw)(gb_plotter *, const gb_plot_group *));

/* Notes that its cases need no other plot to compare their kernels. */
void gb_cover_group(const gb_plot_group *group);

/* Whether it exists only as a step of weak scaling, where each size has its own thread count. */
bool gb_case_is_weak(const gb_case *within);

/* `name`, and in an overlay the name of the case's folder too; for g_free. */
char *gb_name_with_folder(const gb_plotter *plotter, const gb_plot_case *item, const char *name);

/* The curve for a row, under `name`, or with NULL its own label. If the row failed, the figure
 * notes that, and this returns NULL. */
gb_curve *gb_row_curve(gb_plotter *plotter, gb_figure *figure, const gb_plot_case *item,
                       const gb_row *row, const char *name);

/* The same for a plot that is not about threads. Returns NULL also for a row between its kernel's
 * fewest and most threads, which would only crowd it. */
gb_curve *gb_main_curve(gb_plotter *plotter, gb_figure *figure, const gb_plot_case *item,
                        const gb_row *row);

/* The grey line for the cost of only writing a field; NULL if the case or the kind has none. */
gb_curve *gb_floor_curve(const gb_plotter *plotter, gb_figure *figure, const gb_plot_case *item);

/* Adds a point at `x`, with the value that the figure's kind names, to each row's main curve. */
void gb_add_case_points(gb_plotter *plotter, gb_figure *figure, const gb_plot_case *item, double x);

/* The most memory that a row held, divided by its cells. */
gb_plot_value gb_bytes_per_cell;

#endif

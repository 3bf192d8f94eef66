/* The folder plots/. Its files are made in a temporary folder, so that a failure spoils nothing. */
#ifndef GRIDBENCH_BENCH_REPORT_PLOTS_PLOT_FOLDER_H
#define GRIDBENCH_BENCH_REPORT_PLOTS_PLOT_FOLDER_H

#include "bench/report/plots/script.h"

#define GB_PLOTS_FOLDER "plots"

/* Starts as {0}. Errors, of all these calls: GB_SYSTEM. */
typedef struct gb_plot_folder {
    char *temporary;
    bool drawn; /* false without gnuplot */
} gb_plot_folder;

/* Writes each figure's script and data, and has gnuplot draw them, if there is one. */
gb_status gb_plot_folder_draw(gb_plot_folder *plots, const GPtrArray *figures,
                              const gb_script_parts *parts, gb_error *error);

/* Copies the temporary folder into FOLDER/plots, each file atomically. Removes what an earlier call
 * left there and this one has not made, unless nothing could be drawn. Other files stay. */
gb_status gb_plot_folder_publish(const gb_plot_folder *plots, const char *folder, gb_error *error);

/* Removes the temporary folder. */
void gb_plot_folder_free(gb_plot_folder *plots);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gb_plot_folder, gb_plot_folder_free)

#endif

/* The colour and the marker by which a kernel is known in every plot. */
#ifndef GRIDBENCH_BENCH_REPORT_PLOTS_KERNEL_STYLE_H
#define GRIDBENCH_BENCH_REPORT_PLOTS_KERNEL_STYLE_H

#include <glib.h>

typedef struct gb_kernel_style {
    const char *colour; /* "#0072b2" */
    int marker;         /* a gnuplot point type; -1 for none */
} gb_kernel_style;

/* A built-in kernel's style follows from its position in the registry, and any other's from its
 * name, so it is the same in every report. `others` is a list of strings that remembers the other
 * kernels of this report: the later of two that would look alike takes the next free style. */
gb_kernel_style gb_kernel_style_of(const char *kernel, GPtrArray *others);

#endif

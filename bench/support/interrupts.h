/* Noticing Ctrl-C and its kin, so that a command can clean up before it ends. */
#ifndef GRIDBENCH_BENCH_SUPPORT_INTERRUPTS_H
#define GRIDBENCH_BENCH_SUPPORT_INTERRUPTS_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP interrupt blocking calls and set a flag, instead of ending
 * the program. Another one, half a second later or more, does end it. */
void gb_catch_interrupts(void);

bool gb_interrupted(void);

#endif

/* Noticing a kernel that keeps answers from one call to the next. Timed calls repeat their
 * questions, so such a kernel would be timed doing nothing. It is always right, and only its speed
 * gives it away; that is no proof, so it is never a reason to call the kernel wrong. */
#ifndef GRIDBENCH_BENCH_WORKER_KEPT_ANSWER_H
#define GRIDBENCH_BENCH_WORKER_KEPT_ANSWER_H

#include "bench/worker/harness.h"

/* Warm caches and a trained branch predictor make a second search faster, but not by this much. */
#define GB_REPEAT_GAIN_LIMIT 3.0

/* Whether the subject is much slower on new questions like this one than on those it has had.
 * `timed_ns` is what this one took in the timed calls.
 * Errors: the kernel's. */
gb_status gb_seems_to_keep_answers(gb_subject *subject, const gb_question *question,
                                   double timed_ns, gb_watchdog *watchdog, bool *keeps,
                                   gb_error *error);

#endif

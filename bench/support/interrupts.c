/* Noticing Ctrl-C and its kin. */
#include "bench/support/interrupts.h"

#include <signal.h>
#include <stdatomic.h>
#include <stddef.h>

#include "bench/support/clock.h"

static atomic_llong interrupted_ms; /* when the first signal came, or 0 */

/* Signals that come together count as one: timeout(1) signals the process and then its group. */
static void note_interrupt(int signal_number)
{
    const long long now_ms = 1 + (long long)(1000 * gb_seconds_now());
    long long first_ms = 0;
    if (!atomic_compare_exchange_strong(&interrupted_ms, &first_ms, now_ms) &&
        now_ms - first_ms > 500) {
        signal(signal_number, SIG_DFL);
        raise(signal_number);
    }
}

void gb_catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { /* not nohup */
        sigaction(SIGHUP, &action, NULL);
    }
}

bool gb_interrupted(void)
{
    return atomic_load(&interrupted_ms) != 0;
}

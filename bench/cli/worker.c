/* gridbench worker JOB RESULT: the hidden command that a sweep starts for each round. */
#include "bench/worker/worker.h"
#include "bench/cli/commands.h"

static int run(const gb_arguments *arguments, char *const *argv)
{
    (void)argv;
    return gb_worker_main(arguments->operands->pdata[0], arguments->operands->pdata[1]);
}

const gb_command gb_worker_command = {
    .name = "worker",
    .usage = "JOB RESULT",
    .description = "Measures one round of one kernel. `gridbench sweep` starts it.",
    .least_operands = 2,
    .most_operands = 2,
    .run = run,
};

/* The Google Benchmark shim. It uses only what versions 1.6 to 1.9 have in common: the API rather
 * than flags, a status of our own, and a reporter of our own, which prints no warnings. */
#include "bench/worker/timing_loop.h"

#include <benchmark/benchmark.h>

#include <vector>

namespace
{

class TotalReporter : public benchmark::BenchmarkReporter
{
  public:
    double seconds = -1;

    bool ReportContext(const Context &) override
    {
        return true;
    }

    void ReportRuns(const std::vector<Run> &runs) override
    {
        seconds = runs.front().real_accumulated_time;
    }
};

} // namespace

double gb_time_loop(gb_timed_body *body, void *context, int64_t iterations)
{
    bool finished = true;
    const auto loop = [&](benchmark::State &state) {
        for (auto iteration : state) {
            (void)iteration;
            if (!body(context)) {
                finished = false;
                state.SkipWithError("abandoned");
                break;
            }
        }
    };
#ifndef __clang_analyzer__ // it takes the registered benchmark, which the library owns, for a leak
    benchmark::RegisterBenchmark("search", loop)
        ->Iterations(static_cast<benchmark::IterationCount>(iterations))
        ->Repetitions(1)
        ->UseRealTime();
#else
    (void)loop;
    (void)iterations;
#endif
    TotalReporter reporter;
    benchmark::RunSpecifiedBenchmarks(&reporter);
    benchmark::ClearRegisteredBenchmarks();
    return finished ? reporter.seconds * 1e9 : -1;
}

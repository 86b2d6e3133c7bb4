#pragma once

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

Benchmark traceSeekBenchmark();

}  // namespace warpglass::bench

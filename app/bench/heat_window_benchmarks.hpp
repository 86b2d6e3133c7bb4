#pragma once

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

Benchmark heatWindowBenchmark();

}  // namespace warpglass::bench

#pragma once

#include <vector>

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

/// Every benchmark, in the order that they run.
std::vector<Benchmark> allBenchmarks();

}  // namespace warpglass::bench

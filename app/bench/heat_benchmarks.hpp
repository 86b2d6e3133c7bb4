#pragma once

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

std::vector<Benchmark> heatBenchmarks();

/// Those that open the Heat page.
std::vector<Benchmark> heatWindowBenchmarks();

}  // namespace warpglass::bench

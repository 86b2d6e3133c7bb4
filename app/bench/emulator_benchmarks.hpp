#pragma once

#include <vector>

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

std::vector<Benchmark> emulatorBenchmarks();

}  // namespace warpglass::bench

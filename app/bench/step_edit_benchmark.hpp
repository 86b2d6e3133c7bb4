#pragma once

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

Benchmark stepEditBenchmark();

}  // namespace warpglass::bench

#pragma once

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

Benchmark wholeProgramBenchmark();

}  // namespace warpglass::bench

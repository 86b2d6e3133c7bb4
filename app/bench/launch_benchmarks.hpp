#pragma once

#include "app/bench/benchmark.hpp"

namespace warpglass::bench {

Benchmark launchChangeBenchmark();
Benchmark firstPictureBenchmark();

}  // namespace warpglass::bench

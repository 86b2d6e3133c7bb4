#include "app/bench/benchmarks.hpp"

namespace warpglass::bench {

std::vector<Benchmark> allBenchmarks() {
    std::vector<Benchmark> benchmarks;
    return benchmarks;
}

}  // namespace warpglass::bench

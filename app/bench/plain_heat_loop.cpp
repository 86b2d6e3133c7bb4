#include "app/bench/plain_heat_loop.hpp"

#include <cmath>

namespace warpglass::bench {
namespace {

// What -march=native gives, in a program that also has to start on other machines.
#ifdef __x86_64__
__attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#endif
void stepPlainRow(const float* __restrict t, float* __restrict next, int n, float r) {
    for (int x = 1; x < n - 1; ++x)
        next[x] = std::fma(r, (t[x - 1] + t[x + 1]) + (t[x - n] + t[x + n]), (1 - 4 * r) * t[x]);
}

}  // namespace

void stepWithPlainLoop(std::vector<float>& now, std::vector<float>& next, int size, int steps, float r,
                       int threads) {
    for (int step = 0; step < steps; ++step) {
#pragma omp parallel for num_threads(threads)
        for (long row = 1; row < size - 1; ++row) stepPlainRow(&now[row * size], &next[row * size], size, r);
        now.swap(next);
    }
}

}  // namespace warpglass::bench

#include "app/bench/benchmark.hpp"

#include <algorithm>
#include <chrono>
#include <limits>

namespace warpglass::bench {

bool Comparison::missesTarget() const {
    if (!target) return false;
    // Written so that a ratio that is not a number misses too.
    return !(target->bound == Target::Bound::AtLeast ? ratio() >= target->ratio : ratio() <= target->ratio);
}

double bestSeconds(int repeats, const std::function<void()>& work) {
    double best = std::numeric_limits<double>::infinity();
    for (int i = 0; i < repeats; ++i) {
        const auto start = std::chrono::steady_clock::now();
        work();
        best =
            std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
    return best;
}

}  // namespace warpglass::bench

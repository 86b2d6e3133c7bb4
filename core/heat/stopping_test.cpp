#include "core/heat/stopping_test.hpp"

#include <algorithm>

namespace warpglass::heat {
namespace {

/// Several times the sweeps that a healthy run takes to halve its change: 0.11 N for SOR, once its first wave
/// has crossed the plate, and up to 0.14 N^2 for the others.
std::uint64_t patienceOf(Method method, std::uint64_t size) {
    return 100 + (method == Method::Sor ? 4 * size : size * size);
}

}  // namespace

StoppingTest::StoppingTest(Method method, int size, double tolerance)
    : tolerance_(tolerance), patience_(patienceOf(method, size)) {}

Verdict StoppingTest::judge(std::uint64_t sweep, float change) {
    smallest_ = std::min(smallest_, change);
    if (change <= tolerance_) return Verdict::Converged;
    // Noise sets a new record now and then, so only a clear improvement counts as progress.
    if (change < 0.9F * milestone_) {
        milestone_ = change;
        milestoneSweep_ = sweep;
    }
    return sweep - milestoneSweep_ > patience_ ? Verdict::Stalled : Verdict::Continue;
}

}  // namespace warpglass::heat

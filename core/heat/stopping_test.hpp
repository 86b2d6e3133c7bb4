#pragma once

#include <cstdint>
#include <limits>

#include "core/heat/method.hpp"

namespace warpglass::heat {

inline constexpr double defaultTolerance = 0.001;

enum class Verdict {
    Continue,
    Converged,
    Stalled,  ///< Rounding keeps the change above the tolerance, however long the sweeps go on.
};

/// Decides when the sweeps towards a steady state end.
class StoppingTest {
public:
    StoppingTest(Method method, int size, double tolerance);

    /// Takes the largest change in the sweep with this number.
    Verdict judge(std::uint64_t sweep, float change);

    float smallestChange() const { return smallest_; }

private:
    double tolerance_;
    std::uint64_t patience_;
    float smallest_ = std::numeric_limits<float>::infinity();
    float milestone_ = std::numeric_limits<float>::infinity();
    std::uint64_t milestoneSweep_ = 0;
};

}  // namespace warpglass::heat

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/result.hpp"

namespace warpglass::bench {

struct Figure {
    std::string label;  ///< "tuned kernel", "scalar g++ -O2", "one frame at 60 Hz".
    double value = 0;
};

/// A bound on a Comparison's ratio.
struct Target {
    enum class Bound { AtLeast, AtMost };
    Bound bound = Bound::AtMost;
    double ratio = 1;
};

inline Target atLeast(double ratio) {
    return {Target::Bound::AtLeast, ratio};
}

inline Target atMost(double ratio) {
    return {Target::Bound::AtMost, ratio};
}

/// A figure beside its baseline. The baseline is measured in the same run, or is a fixed budget.
struct Comparison {
    Figure measured;
    Figure baseline;
    std::string unit;  ///< Of both figures: "s", "ms", "MB", "Gcell/s".
    std::optional<Target> target;

    double ratio() const { return measured.value / baseline.value; }
    bool missesTarget() const;
};

struct Outcome {
    std::vector<Comparison> comparisons;
    std::string skippedBecause;  ///< Not empty: it could not run here.
};

/// skipped("It needs a GPU.")
inline Outcome skipped(std::string reason) {
    return {.skippedBecause = std::move(reason)};
}

struct Benchmark {
    std::string name;  ///< What `warpglass bench` takes: "heat-gpu". "heat" runs every "heat-…".
    std::string summary;
    std::function<Result<Outcome>()> run;
};

/// The shortest wall-clock time of `work` over `repeats` runs, which is the one least disturbed.
double bestSeconds(int repeats, const std::function<void()>& work);

}  // namespace warpglass::bench

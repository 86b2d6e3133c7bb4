#pragma once

#include "app/stepping/results.hpp"
#include "app/stepping/setup.hpp"

namespace warpglass::stepping {

struct GpuCheck {
    std::string device;
    double seconds = 0;  ///< The median, between two events.
    int runs = 0;
    /// The GPU's results on the left, the emulator's on the right. Empty if the emulator did not run it all.
    std::optional<Difference> difference;
};

/// Runs the setup on the GPU of this process, which a fault leaves unusable: call it in a child.
Result<GpuCheck> checkOnGpu(const Setup& setup);

/// The outcome in a sentence or two.
std::string describe(const GpuCheck& check, BuildMode build);

}  // namespace warpglass::stepping

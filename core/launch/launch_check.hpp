#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/launch/device_profile.hpp"
#include "core/launch/launch_config.hpp"

namespace warpglass {

enum class LaunchLimit { GridAxis, BlockAxis, BlockThreads, SharedBytes, Registers };

/// How much of one limit a launch asks for.
struct LimitUse {
    LaunchLimit limit = LaunchLimit::GridAxis;
    int axis = 0;  ///< For the axis limits: 0 is x.
    std::uint64_t asked = 0;
    std::uint64_t least = 0, most = 0;

    bool broken() const { return asked < least || asked > most; }
};

/// Every limit, in the order that they are checked.
std::vector<LimitUse> limitUses(const LaunchConfig& config, const KernelResources& resources,
                                const DeviceProfile& device);

/// Why CUDA refuses a launch.
struct LaunchRefusal {
    LimitUse use;
    int errorCode = 0;      ///< The cudaError_t of CUDA 13.
    std::string errorName;  ///< "cudaErrorInvalidValue"
    std::string errorText;  ///< What cudaGetErrorString gives.
    /// CUDA 12 answers the same launch with cudaErrorInvalidConfiguration (9).
    bool invalidConfigurationInCuda12 = false;
    Error error;  ///< For a beginner: which limit, by how much, and what to do.
};

/// Nothing if the launch is legal.
std::optional<LaunchRefusal> checkLaunch(const LaunchConfig& config, const KernelResources& resources,
                                         const DeviceProfile& device);

/// The legal launch closest to `config`. Where the block shrinks, the grid grows to reach as far as before.
LaunchConfig nearestLegalLaunch(const LaunchConfig& config, const KernelResources& resources,
                                const DeviceProfile& device);

/// "256", "dim3(3,2)" or "dim3(3,2,4)".
std::string asCode(Dim3 size);

/// "<<<dim3(3,2), 256>>>"
std::string asCode(const LaunchConfig& config);

}  // namespace warpglass

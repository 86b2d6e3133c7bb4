#pragma once

#include <array>
#include <string_view>

#include "core/launch/device_profile.hpp"
#include "core/launch/launch_config.hpp"

namespace warpglass {

enum class SmResource { Warps, Blocks, Registers, SharedMemory };

/// "warps", "blocks", "registers" or "shared".
std::string_view nameOf(SmResource resource);

/// How many blocks of a launch one SM holds at once.
struct Occupancy {
    std::uint32_t blocksPerSm = 0;  ///< 0 if the block cannot be launched.
    std::uint32_t warpsPerSm = 0;
    double fraction = 0;  ///< Of the warps that the SM could hold.
    /// What runs out first. In a tie it is the first in the order of SmResource.
    SmResource limitedBy = SmResource::Warps;
    /// The blocks that each resource alone would allow, by SmResource; UINT32_MAX if the block uses none of
    /// it.
    std::array<std::uint32_t, 4> blocksAllowed{};
};

/// The grid plays no part.
Occupancy occupancy(const LaunchConfig& config, const KernelResources& resources,
                    const DeviceProfile& device);

/// What a block takes from the SM's register file, after the hardware's rounding.
std::uint64_t registersPerBlock(Dim3 block, const KernelResources& resources);

}  // namespace warpglass

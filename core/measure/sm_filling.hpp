// Occupancy as the Measure page shows it: what one block takes of each resource, and curves over each choice.
#pragma once

#include <array>
#include <vector>

#include "core/launch/launch_check.hpp"
#include "core/launch/occupancy.hpp"

namespace warpglass::measure {

enum class BlockTrait { Threads, Registers, SharedBytes };

/// Threads, registers per thread and bytes of shared memory, by BlockTrait.
using BlockDemand = std::array<std::uint32_t, 3>;

struct ResourceUse {
    std::uint64_t perBlock = 0;  ///< After the hardware's rounding.
    std::uint64_t perSm = 0;
};

struct SmFilling {
    Occupancy occupancy;
    std::array<ResourceUse, 4> uses;  ///< By SmResource.
    std::optional<LaunchRefusal> refusal;
};

/// A block may have as much shared memory as a kernel can opt into.
SmFilling fillSm(const BlockDemand& demand, const DeviceProfile& device);

struct OccupancyPoint {
    std::uint32_t amount = 0;
    double fraction = 0;
};

/// One trait over its whole range, its present value included, with the others kept.
std::vector<OccupancyPoint> occupancyCurve(BlockDemand demand, BlockTrait trait, const DeviceProfile& device);

}  // namespace warpglass::measure

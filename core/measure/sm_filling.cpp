#include "core/measure/sm_filling.hpp"

#include <set>

#include "core/launch/count.hpp"

namespace warpglass::measure {

SmFilling fillSm(const BlockDemand& demand, const DeviceProfile& device) {
    const auto [threads, registers, sharedBytes] = demand;
    const LaunchConfig config{{1}, {threads}, sharedBytes};
    const KernelResources resources{registers, 0, device.optInSharedBytesPerBlock};
    const std::uint64_t warps = warpsPerBlock(config.block), unit = device.sharedAllocationUnitBytes;
    const std::uint64_t registersPerWarp = registersPerBlock({4 * lanesPerWarp}, resources) / 4;
    const auto sharedUnits =
        static_cast<std::uint64_t>(divideUp(Count{sharedBytes} + device.reservedSharedBytesPerBlock, unit));
    return {occupancy(config, resources, device),
            {{{warps, device.maxThreadsPerSm / lanesPerWarp},
              {1, device.maxBlocksPerSm},
              {warps * registersPerWarp, device.registersPerSm},
              {sharedUnits * unit, device.sharedBytesPerSm}}},
            checkLaunch(config, resources, device)};
}

std::vector<OccupancyPoint> occupancyCurve(BlockDemand demand, BlockTrait trait,
                                           const DeviceProfile& device) {
    const auto index = static_cast<std::size_t>(trait);
    const BlockDemand first{lanesPerWarp, 1, 0}, step{lanesPerWarp, 1, 1024};
    const BlockDemand last{device.maxThreadsPerBlock, device.maxRegistersPerThread,
                           device.optInSharedBytesPerBlock};
    std::set<std::uint32_t> amounts{demand[index]};
    for (std::uint32_t amount = first[index]; amount <= last[index]; amount += step[index])
        amounts.insert(amount);
    std::vector<OccupancyPoint> curve;
    for (const std::uint32_t amount : amounts) {
        demand[index] = amount;
        curve.push_back({amount, fillSm(demand, device).occupancy.fraction});
    }
    return curve;
}

}  // namespace warpglass::measure

#include "core/launch/launch_record.hpp"

#include <algorithm>

#include "core/launch/occupancy.hpp"

namespace warpglass {

std::string_view nameOf(Origin origin) {
    constexpr std::array<std::string_view, 3> names{"measured", "counted", "modelled"};
    return names[static_cast<std::size_t>(origin)];
}

LaunchRecord::LaunchRecord(LaunchSetup setup)
    : setup_(std::move(setup)),
      mapping_(setup_.config.grid, setup_.config.block, setup_.data, setup_.indexing),
      blocksPerSm_(std::max(1U, occupancy(setup_.config, setup_.resources, setup_.device).blocksPerSm)) {}

std::uint64_t LaunchRecord::waves() const {
    return static_cast<std::uint64_t>(divideUp(mostBlocksOnAnSm(), blocksPerSm_));
}

std::uint64_t LaunchRecord::blocksBefore(std::uint64_t wave) const {
    std::uint64_t blocks = 0;
    for (std::uint32_t sm = 0; sm < smCount(); ++sm) blocks += std::min(blocksOn(sm), wave * blocksPerSm_);
    return blocks;
}

std::uint64_t LaunchRecord::mostBlocksOnAnSm() const {
    std::uint64_t most = 0;
    for (std::uint32_t sm = 0; sm < smCount(); ++sm) most = std::max(most, blocksOn(sm));
    return most;
}

ThreadRecord LaunchRecord::thread(ThreadId id) const {
    return {unflatten(id.block, mapping_.grid()), unflatten(id.thread, mapping_.block()),
            id.thread / lanesPerWarp, id.thread % lanesPerWarp, mapping_.workOf(id)};
}

Placement LaunchRecord::placement(std::uint64_t block) const {
    return {static_cast<std::uint32_t>(block % smCount()), block / smCount()};
}

std::uint64_t LaunchRecord::blocksOn(std::uint32_t sm) const {
    return mapping_.blocks() / smCount() + (sm < mapping_.blocks() % smCount() ? 1 : 0);
}

std::uint64_t LaunchRecord::blockAt(Placement placement) const {
    return placement.turn * smCount() + placement.sm;
}

}  // namespace warpglass

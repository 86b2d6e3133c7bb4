#include "core/launch/sm_schedule.hpp"

#include <algorithm>

namespace warpglass {

SmSchedule::SmSchedule(std::span<const BlockStart> starts, std::uint32_t smCount)
    : blocksBySm_(smCount), places_(starts.size()), firstStart_(starts.front().nanoseconds) {
    for (std::uint32_t block = 0; block < starts.size(); ++block) {
        const BlockStart& start = starts[block];
        if (start.sm >= blocksBySm_.size()) blocksBySm_.resize(start.sm + 1);
        blocksBySm_[start.sm].push_back(block);
        if (elapsed(start.nanoseconds) < 0) firstStart_ = start.nanoseconds;
    }
    for (std::uint32_t sm = 0; sm < blocksBySm_.size(); ++sm) {
        std::vector<std::uint32_t>& blocks = blocksBySm_[sm];
        std::ranges::stable_sort(blocks, {},
                                 [&](std::uint32_t block) { return elapsed(starts[block].nanoseconds); });
        for (std::uint32_t turn = 0; turn < blocks.size(); ++turn) places_[blocks[turn]] = {sm, turn};
    }
}

}  // namespace warpglass

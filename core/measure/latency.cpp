#include "core/measure/latency.hpp"

#include <algorithm>

namespace warpglass::measure {

Schedule scheduleWarps(const LatencySetup& setup) {
    constexpr int rounds = 3;
    Schedule schedule;
    std::vector<int> ready(setup.warps);
    int free = 0;
    // All warps are alike, so the one that has waited longest is always the next in order.
    for (int turn = 0; turn < rounds * setup.warps; ++turn) {
        const int warp = turn % setup.warps, start = std::max(free, ready[warp]);
        free = start + setup.issueCycles;
        schedule.turns.push_back({warp, ready[warp], start, free, free + setup.waitCycles});
        ready[warp] = free + setup.waitCycles;
    }
    schedule.cycles = std::max(free, ready.front());
    schedule.busy = static_cast<double>(schedule.turns.size()) * setup.issueCycles / schedule.cycles;
    schedule.warpsToHide = 1 + (setup.waitCycles + setup.issueCycles - 1) / setup.issueCycles;
    // Those that are back from their last load still queue until the end.
    for (int warp = 0; warp < setup.warps; ++warp)
        if (ready[warp] < schedule.cycles)
            schedule.turns.push_back({warp, ready[warp], schedule.cycles, schedule.cycles, schedule.cycles});
    return schedule;
}

}  // namespace warpglass::measure

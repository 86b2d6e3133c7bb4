// A model of one warp scheduler. Each warp issues some instructions, one a cycle, and then waits for memory.
#pragma once

#include <vector>

namespace warpglass::measure {

struct LatencySetup {
    int warps = 2;
    int issueCycles = 50;
    int waitCycles = 350;
};

/// One round of one warp, in cycles: ready but not chosen, then issuing, then waiting for its load.
struct Turn {
    int warp = 0;
    int ready = 0, start = 0, stall = 0, loaded = 0;
};

struct Schedule {
    std::vector<Turn> turns;  ///< In the order they issue.
    int cycles = 0;           ///< The stretch that the turns cover fully.
    double busy = 0;          ///< The share of cycles in which some warp issues.
    int warpsToHide = 0;      ///< The fewest that keep the scheduler busy.
};

/// Every number of `setup` must be 1 or more.
Schedule scheduleWarps(const LatencySetup& setup);

}  // namespace warpglass::measure

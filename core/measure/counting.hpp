#pragma once

#include <string_view>
#include <vector>

#include "core/analysis/counters.hpp"
#include "core/measure/workloads.hpp"

namespace warpglass::measure {

/// What the emulator counted for one case.
struct Tally {
    Case what;
    std::uint64_t warps = 0;
    analysis::Counters counters;
};

/// Runs a workload on the emulator, at small sizes. A wrong result or a finding is an Error.
Result<std::vector<Tally>> countWorkload(Workload workload, std::span<const std::string_view> ptxFiles);

}  // namespace warpglass::measure

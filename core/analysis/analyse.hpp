#pragma once

#include <span>

#include "core/analysis/counters.hpp"
#include "core/emulator/launch.hpp"

namespace warpglass::analysis {

struct LaunchAnalysis {
    /// Its findings include the races, and are in the order they happened.
    emulator::LaunchResult result;
    LaunchCounters counters;
};

/// Runs a launch with the race detector if `request.checks` is set, and with `observers`. The findings
/// include the races, and are in the order they happened.
Result<emulator::LaunchResult> findMistakes(emulator::Program& program,
                                            const emulator::LaunchRequest& request,
                                            std::span<emulator::Observer* const> observers = {});

/// Runs a launch with the counters, with the race detector if `request.checks` is set, and with `observers`.
Result<LaunchAnalysis> analyseLaunch(emulator::Program& program, const emulator::LaunchRequest& request,
                                     std::span<emulator::Observer* const> observers = {});

/// The same, and then the launches that its threads made, and theirs, all summed up as one.
Result<LaunchAnalysis> analyseWithChildren(emulator::Program& program,
                                           const emulator::LaunchRequest& request);

}  // namespace warpglass::analysis

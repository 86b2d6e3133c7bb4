// Which release of nvcc suits this computer.
#pragma once

#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "engine/fetch/releases.hpp"

namespace warpglass::fetch {

/// The C++ compiler that nvcc will hand the host's code to, and the C library whose headers it reads.
struct HostCompiler {
    int gcc = 0;
    int glibcMinor = 0;
};

/// Asks the compiler itself: the one that $NVCC_CCBIN names, or else g++. The Error says how to get one.
Result<HostCompiler> examineHostCompiler();

/// The oldest release that accepts the compiler, because the older the toolkit, the more drivers run its
/// code.
Result<Release> chooseRelease(const std::vector<Release>& releases, HostCompiler host);

/// That choice among the known releases, for this computer's compiler.
Result<Release> releaseForThisComputer();

/// What a driver that runs CUDA up to `driverVersion` (13000 is 13.0) cannot do with the release's code.
/// It is empty if the driver is new enough, or if there is none, which is version 0.
std::string driverWarning(const Release& release, int driverVersion);

}  // namespace warpglass::fetch

// Entering and leaving functions.
#pragma once

#include <memory>

#include "core/emulator/step.hpp"

namespace warpglass::emulator {

/// A frame for `code`. Stops the launch if the threads' state would outgrow its limit.
std::shared_ptr<Frame> acquireFrame(Machine& machine, const Code& code, Site site);

/// The function that the lanes of `step` call through a pointer, which must be the same for all of them.
std::uint32_t resolveFunctionPointer(Step& step);

/// The frame for a call of `function` by the lanes of `step`, with the arguments copied in.
std::shared_ptr<Frame> prepareCall(Step& step, const CallSite& call, std::uint32_t function);

/// Copies the results of `frame`'s function to its caller, for `lanes`.
void passResults(const Frame& frame, LaneMask lanes);

}  // namespace warpglass::emulator

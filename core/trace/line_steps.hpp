#pragma once

#include "core/trace/trace.hpp"

namespace warpglass::trace {

/// Cuts the instructions into Trace::lineSteps. A step ends where the warp, the line or the lanes change, and
/// where a loop goes round.
void addLineSteps(Trace& trace);

}  // namespace warpglass::trace

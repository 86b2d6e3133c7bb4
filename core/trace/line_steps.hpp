#pragma once

#include "core/trace/trace.hpp"

namespace warpglass::trace {

/// Whether no statement stands behind the instruction. A function's shared way out is such: the compiler
/// gives it the line of the last return, even for lanes that took an earlier one.
bool isPlumbing(const emulator::Code& code, std::uint32_t pc);

/// Cuts the instructions into Trace::lineSteps. A step ends where the warp, the line or the lanes change, and
/// where a loop goes round.
void addLineSteps(Trace& trace);

}  // namespace warpglass::trace

#pragma once

#include "core/emulator/launch.hpp"
#include "runtime/call.hpp"

namespace warpglass::runtime {

/// Adds to a kernel's finding what only the host's side can tell: which argument is a host pointer, and where
/// the memory was allocated or freed. `request` is null for a launch that the host did not make.
void addWhatTheHostKnows(emulator::Finding& finding, Call& call, const emulator::LaunchRequest* request);

/// The argument as a pointer; 0 if it has another size.
emulator::Address addressIn(const emulator::Argument& argument);

}  // namespace warpglass::runtime

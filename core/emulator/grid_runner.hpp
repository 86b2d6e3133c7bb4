#pragma once

#include <cstdint>

#include "core/emulator/code.hpp"

namespace warpglass::emulator {

struct Machine;

/// Runs the launch's blocks, of which the device holds `capacity` at once.
///
/// A block keeps the machine until it ends or waits. Only then does another start beside it, so most launches
/// never need more than one block's state, and a grid barrier still works or deadlocks as it would on the
/// device.
void runGrid(Machine& machine, const Code& kernel, std::uint64_t capacity);

}  // namespace warpglass::emulator

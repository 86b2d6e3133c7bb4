#pragma once

#include <cstdint>

#include "core/emulator/warp.hpp"

namespace warpglass::emulator {

struct Machine;

/// Why a path stopped running.
enum class Pause : std::uint8_t {
    Changed,   ///< It split, joined, began to wait or exited. The reference to it is no longer valid.
    TurnOver,  ///< It reached its deadline.
    Yielded,   ///< It accessed memory, and the launch's WarpOrder has the next warp go on.
    Spinning,  ///< It goes round a loop that polls memory, and sees the same each time.
};

/// Runs one path of a warp. `deadline` is in Machine::work, and is looked at in loops and calls.
Pause runPath(Machine& machine, Warp& warp, Path& path, std::uint64_t deadline);

}  // namespace warpglass::emulator

#pragma once

#include <optional>

#include "core/emulator/warp.hpp"

namespace warpglass::emulator {

/// A thread that did not wait where `waiting` does, but went round it, ran code that comes after it, and
/// exited. That is not an early return. Only `lanes` of warp `warp` are considered, or of every warp if it is
/// empty.
std::optional<ThreadId> findBypasser(const Block& block, const Path& waiting,
                                     std::optional<std::uint32_t> warp, LaneMask lanes);

}  // namespace warpglass::emulator

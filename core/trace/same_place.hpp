#pragma once

#include "core/trace/cursor.hpp"

namespace warpglass::trace {

/// Where `old` stood, in the trace of an edited kernel: the same warp's same visit to the same statement,
/// even if lines have moved. Gives `fresh` as it is if that warp is gone.
Cursor samePlace(const Cursor& old, Cursor fresh);

}  // namespace warpglass::trace

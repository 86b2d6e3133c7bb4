// How the lanes of a warp split and meet again.
//
// Each of these may add to or remove from Warp::paths, so a reference to a path does not survive them.
#pragma once

#include "core/emulator/warp.hpp"

namespace warpglass::emulator {

/// Sends `leading` of the path's lanes to `leadingPc`, to run first, and the others to `otherPc`.
/// They meet again at `joinPc` or, if that is noIndex, where the function returns.
void splitPath(Warp& warp, Path& path, LaneMask leading, std::uint32_t leadingPc, std::uint32_t otherPc,
               std::uint32_t joinPc);

/// The path has reached its join. The last to arrive takes all the lanes on.
void arriveAtJoin(Warp& warp, Path& path);

/// Moves the path to the instruction after the call that made its frame. Says whether the warp's paths
/// changed.
bool returnToCaller(Warp& warp, Path& path);

/// Ends the path's threads.
void exitPath(Warp& warp, Path& path);

/// Lets lanes that wait at a join go on without the rest, which are blocked or spinning. Says whether there
/// were any.
bool releaseJoin(Warp& warp);

/// Merges ready paths that are at the same place.
void mergePaths(Warp& warp);

}  // namespace warpglass::emulator

// The experiments about the host's side of a launch or a copy, which the emulator has nothing to count for.
#pragma once

#include "kernels/measure/gpu_rig.hpp"

namespace warpglass::gpu {

/// Cold only if no kernel has run in this process yet.
void timeFirstLaunch(GpuRig& rig);
void compareTimers(GpuRig& rig);
void timeCopies(GpuRig& rig);

}  // namespace warpglass::gpu

#pragma once

#include <cuda_runtime_api.h>

#include "core/launch/sm_schedule.hpp"
#include "core/launch/thread_note.hpp"

namespace warpglass::gpu {

/// Queues the recording kernel, and gives CUDA's own verdict on the launch. `notes` has room for every
/// thread.
cudaError_t launchFill(const LaunchConfig& config, const Mapping& mapping, ThreadNote* notes,
                       cudaStream_t stream);

/// Queues a kernel that copies each block's SM and start time out of its first thread's note.
cudaError_t launchGatherStarts(const Mapping& mapping, const ThreadNote* notes, BlockStart* starts,
                               cudaStream_t stream);

/// The registers that a thread of the recording kernel uses on this GPU.
Result<std::uint32_t> fillRegisters(Indexing indexing);

}  // namespace warpglass::gpu

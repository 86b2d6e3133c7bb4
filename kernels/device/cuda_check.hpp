#pragma once

#include <string_view>

#include <cuda_runtime_api.h>

#include "core/base/result.hpp"

namespace warpglass::gpu {

/// Turns a CUDA status into a Result. `doing` completes "The GPU failed while …".
Result<void> check(cudaError_t status, std::string_view doing);

/// Whether the launch just made on this thread was accepted. It does not wait for the kernel.
Result<void> checkLaunch(std::string_view kernel);

}  // namespace warpglass::gpu

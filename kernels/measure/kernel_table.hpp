#pragma once

#include <string_view>

#include "core/base/embedded.hpp"

namespace warpglass {

/// The files under kernels/measure/code, and their PTX.
EmbeddedFiles experimentKernels();

namespace gpu {

/// One of those kernels, as cudaLaunchKernel takes it; null if there is none of that name.
const void* findExperimentKernel(std::string_view name);

}  // namespace gpu
}  // namespace warpglass

#pragma once

#include <string_view>

#include <driver_types.h>

namespace warpglass::runtime {

/// The code of "cudaErrorIllegalAddress".
cudaError_t errorNamed(std::string_view name);

}  // namespace warpglass::runtime

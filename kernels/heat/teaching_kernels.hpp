#pragma once

#include "core/heat/method.hpp"

namespace warpglass::heat {

/// The method's kernel, as cudaLaunchKernel takes it.
const void* teachingKernel(Method method);

}  // namespace warpglass::heat

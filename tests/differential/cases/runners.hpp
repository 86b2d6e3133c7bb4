#pragma once

#include "core/base/result.hpp"
#include "tests/differential/cases/case.hpp"

namespace warpglass::differential {

/// The output of each case of a suite, in order.
using Outputs = std::vector<Result<Words>>;

/// With every check on. The kernels are all correct, so a finding is a failure.
Outputs runOnEmulator(const Suite& suite);

/// Whether there is a GPU of compute capability 9.0 or later.
bool gpuRunsTheCases();

Outputs runOnGpu(const Suite& suite);

}  // namespace warpglass::differential

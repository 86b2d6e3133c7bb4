// The functions that a GPU's driver provides to kernels.
#pragma once

#include <string_view>

#include "core/emulator/step.hpp"

namespace warpglass::emulator {

SystemCall systemCallNamed(std::string_view symbol);

/// Runs the call for each lane of `step`, in order.
void runSystemCall(Step& step, const CallSite& call);

}  // namespace warpglass::emulator

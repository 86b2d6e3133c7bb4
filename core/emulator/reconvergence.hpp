#pragma once

#include "core/emulator/code.hpp"

namespace warpglass::emulator {

/// Sets Code::postDominators, and Op::join of every branch to its immediate post-dominator.
///
/// A branch straight to the function's end is left out of the reckoning, as on the hardware: lanes that
/// return early just leave, and do not keep the others from meeting again.
void findJoins(Code& code);

/// Whether every lane that runs `pc`, and does not return early, goes on to run `later`.
bool postDominates(const Code& code, std::uint32_t later, std::uint32_t pc);

}  // namespace warpglass::emulator

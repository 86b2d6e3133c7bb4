#pragma once

#include "core/trace/trace.hpp"

namespace warpglass::trace {

/// nvcc's DWARF leaves out every local bool. This adds those that the source's lines and their instructions
/// identify beyond doubt: each line that assigns one must make exactly one truth value.
void addMissingBools(Trace& trace);

}  // namespace warpglass::trace

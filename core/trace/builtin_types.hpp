// Types for what DWARF does not describe: all of an optimised build, and PTX's registers.
#pragma once

#include <string_view>

#include "core/ptx/debug_info.hpp"

namespace warpglass::trace {

/// Finds or adds one of CUDA's scalar or vector types, such as "float const" or "uchar4". 0 for any other
/// name.
ptx::TypeIndex builtinType(ptx::DebugInfo& info, std::string_view name);

/// The C++ type that a value of this PTX type most likely has.
ptx::TypeIndex builtinType(ptx::DebugInfo& info, ptx::Type type);

}  // namespace warpglass::trace

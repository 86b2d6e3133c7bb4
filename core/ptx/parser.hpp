#pragma once

#include <string>
#include <string_view>

#include "core/base/result.hpp"
#include "core/ptx/module.hpp"

namespace warpglass::ptx {

inline constexpr std::size_t maxPtxBytes = std::size_t{256} << 20;

/// Reads PTX text. Any opcode is accepted here: only running one can be unsupported.
/// Errors, and instructions without a source line, are reported under `name`.
Result<Module> parse(std::string_view text, std::string name);

}  // namespace warpglass::ptx

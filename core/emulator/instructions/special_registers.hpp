#pragma once

#include <string_view>

#include "core/emulator/code.hpp"

namespace warpglass::emulator {

/// The handler that reads a special register such as "%tid.x", and the Op::mode that it needs; or null.
Handler findSpecialRegister(std::string_view name, std::uint32_t& mode);

}  // namespace warpglass::emulator

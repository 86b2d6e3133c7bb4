#pragma once

#include "core/ptx/module.hpp"
#include "core/ptx/tokens.hpp"

namespace warpglass::ptx {

/// Reads the part of a declaration before the name: ".shared .align 4 .b8".
Variable parseVariableHead(Tokens& tokens);

/// Reads the rest of one, "tile[128]" or "table[] = {1, 2}", and completes a copy of `head` with it.
Variable parseVariableTail(Tokens& tokens, Variable head);

/// Reads "{ .b8 1, 2 .b64 label }".
Section parseSection(Tokens& tokens);

/// A literal's bits as a value of `type`: PTX lets 1.0 stand for a float as well as for a double.
std::uint64_t bitsAs(Number number, Type type);

}  // namespace warpglass::ptx

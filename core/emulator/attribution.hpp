#pragma once

#include "core/emulator/code.hpp"

namespace warpglass::emulator {

class Program;

/// Sets Op::attribution throughout `code`. PTX with no line information is attributed to its own lines.
void attributeLines(Code& code, Program& program);

}  // namespace warpglass::emulator

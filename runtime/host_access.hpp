// The host's own reads and writes, as page faults show them.
#pragma once

#include <cstdint>

namespace warpglass::runtime {

/// Installs the handlers that follow locked pages and explain crashes.
void watchHostFaults();

/// free() was given memory of CUDA's, or memory that is free already, which would crash the real program.
[[noreturn]] void crashInFree(std::uintptr_t address);

}  // namespace warpglass::runtime

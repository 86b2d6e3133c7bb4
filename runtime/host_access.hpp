// The host's own reads and writes, as page faults show them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace warpglass::runtime {

/// Installs the signal handlers that follow locked pages and explain crashes.
void watchHostFaults();

/// Does for a system call what a fault on each of its pages would. Any other memory costs one comparison.
void announceHostAccess(const void* memory, std::size_t bytes, bool writes);

/// free() was given memory of CUDA's, or memory that is free already, which would crash the real program.
[[noreturn]] void crashInFree(std::uintptr_t address);

}  // namespace warpglass::runtime

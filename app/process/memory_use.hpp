#pragma once

#include <cstdint>

namespace warpglass {

/// The most memory that this process has held at once. 0 if the system does not tell.
std::uint64_t peakMemoryBytes();

}  // namespace warpglass

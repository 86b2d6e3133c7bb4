#pragma once

#include <cstdint>

namespace warpglass {

/// What one thread of the recording kernels writes down about itself. It fills one 32-byte sector.
struct alignas(16) ThreadNote {
    std::uint64_t firstElement;
    std::uint32_t startNanoseconds;  ///< The low half of the GPU's clock.
    std::uint32_t blockX;
    std::uint16_t blockY, blockZ;
    std::uint16_t threadX, threadY, threadZ;
    std::uint16_t elements;
    std::uint16_t sm;
    std::uint8_t warp, lane;
};

static_assert(sizeof(ThreadNote) == 32);

}  // namespace warpglass

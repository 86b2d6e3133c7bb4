#include "core/emulator/array_info.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/say.hpp"

namespace warpglass::emulator {

std::string ArrayInfo::describeElement(std::int64_t offset, std::uint32_t accessBytes) const {
    const bool inside = offset >= 0 && static_cast<std::uint64_t>(offset) < bytes;
    if (scalar && !name.empty()) return inside ? name : say("byte {} of {}", offset, name);

    const std::int64_t size = std::max(elementBytes != 0 ? elementBytes : accessBytes, 1U);
    std::int64_t element = offset / size - (offset % size < 0 ? 1 : 0);
    if (name.empty()) return say("element {} of an array of {} bytes", element, bytes);
    // A description, such as "the buffer from line 12", cannot take an index.
    if (name.find(' ') != std::string::npos) return say("element {} of {}", element, name);

    std::string inner;
    for (std::size_t axis = dimensions.size(); axis > 1 && dimensions[axis - 1] > 0; --axis) {
        const auto length =
            static_cast<std::int64_t>(std::min<std::uint64_t>(dimensions[axis - 1], INT32_MAX));
        inner = fmt::format("[{}]{}", element % length, inner);
        element /= length;
    }
    return fmt::format("{}[{}]{}", name, element, inner);
}

}  // namespace warpglass::emulator

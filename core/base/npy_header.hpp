#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace warpglass {

/// What precedes the elements in a .npy file. `type` is NumPy's, such as "<f4".
std::string npyHeader(std::string_view type, std::span<const std::uint64_t> shape);

}  // namespace warpglass

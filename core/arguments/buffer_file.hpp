#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/arguments/host_argument.hpp"

namespace warpglass::arguments {

/// The contents of a file called `path` that holds `bytes`, seen as `buffer`'s elements: NumPy's format for
/// .npy, a line of numbers for each row for .csv and .txt, and otherwise the bytes as they are.
std::string encodeBuffer(const Buffer& buffer, std::span<const std::uint8_t> bytes, std::string_view path);

}  // namespace warpglass::arguments

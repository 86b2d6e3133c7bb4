#pragma once

#include <cstddef>
#include <string_view>

namespace warpglass {

bool isWordLetter(char letter);

/// The length of the comment, literal, word or single sign that C++ `code` starts with. It is not empty.
std::size_t tokenLength(std::string_view code);

}  // namespace warpglass

#pragma once

#include <string_view>

namespace warpglass {

/// Whether C++ source has a main() of its own, outside comments and literals.
bool definesMain(std::string_view source);

}  // namespace warpglass

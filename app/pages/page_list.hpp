#pragma once

#include <vector>

#include "app/window/page.hpp"

namespace warpglass {

/// Every page, in the order of the tabs.
std::vector<PageEntry> allPages();

}  // namespace warpglass

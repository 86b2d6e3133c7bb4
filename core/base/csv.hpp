#pragma once

#include <string>
#include <vector>

namespace warpglass {

/// One line of CSV, with its end. A field that a spreadsheet would run as a formula gets a leading
/// apostrophe.
std::string csvLine(const std::vector<std::string>& fields);

}  // namespace warpglass

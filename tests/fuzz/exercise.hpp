// What the fuzzers do with an input. Any text may be refused; none may crash, or take long.
#pragma once

#include <string>
#include <string_view>

namespace warpglass::fuzz {

/// Parses the text, then reads all its names and debug information. Says whether it parsed.
bool exerciseParser(std::string_view text);

/// Runs the first kernel with small buffers and a small budget. Gives one line on how that ended.
std::string exerciseEmulator(std::string_view text);

}  // namespace warpglass::fuzz

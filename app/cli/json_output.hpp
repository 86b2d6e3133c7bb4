#pragma once

#include <string>

#include <nlohmann/json_fwd.hpp>

namespace warpglass::cli {

/// Keeps keys in the order they were set.
using Json = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes that are not UTF-8, as a file name may hold, become U+FFFD.
std::string jsonText(const Json& value);

void printJson(const Json& value);

}  // namespace warpglass::cli

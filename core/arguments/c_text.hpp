// Just enough reading of C to find a kernel's parameters and the arguments of a call.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warpglass::arguments {

std::string_view trimmed(std::string_view text);

/// Splits at the commas that are outside all brackets and quotes, and trims the parts. Blank text has none.
std::vector<std::string_view> splitAtCommas(std::string_view text);

/// What stands between the "(" that `text` starts with and its ")".
std::optional<std::string_view> insideParentheses(std::string_view text);

/// Without const, volatile, restrict and the like, and with single spaces between words.
std::string withoutQualifiers(std::string_view type);

/// The declarations of the parameters of each `__global__` function called `name`.
std::vector<std::vector<std::string>> kernelDeclarations(std::string_view source, std::string_view name);

}  // namespace warpglass::arguments

// Bytes to text and text to numbers, for which systems have different libraries.
#pragma once

#include <charconv>
#include <concepts>
#include <string>
#include <string_view>

namespace warpglass::platform {

inline constexpr std::string_view utf8 = "UTF-8";
/// Latin-1 as editors write it, with quotation marks and the euro sign in place of control codes.
inline constexpr std::string_view latin1 = "windows-1252";

struct MarkedBytes {
    std::string_view encoding;  ///< UTF-8 if there is no mark.
    std::string_view mark;      ///< The byte order mark, if any.
    std::string_view rest;
};

MarkedBytes splitAtMark(std::string_view bytes);
/// In UTF-8, a byte that breaks its rules is read as Latin-1.
std::string toUtf8(std::string_view bytes, std::string_view encoding);
std::string fromUtf8(std::string_view text, std::string_view encoding);

/// As std::from_chars, which some libraries have only for integers.
std::from_chars_result fromChars(const char* first, const char* last, float& number);
std::from_chars_result fromChars(const char* first, const char* last, double& number);
template <std::integral Integer>
std::from_chars_result fromChars(const char* first, const char* last, Integer& number) {
    return std::from_chars(first, last, number);
}

}  // namespace warpglass::platform

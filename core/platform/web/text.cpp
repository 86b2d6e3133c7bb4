// The C library's iconv and strtod do the work. ICU would be the largest part of the download.
#include "core/platform/text.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>

#include <iconv.h>

namespace warpglass::platform {
namespace {

/// Where the bytes break their encoding's rules, `mend` is given the rest. It takes some of them off, and
/// gives what is to stand for those.
template <class Mend>
std::string converted(std::string_view bytes, std::string_view from, std::string_view to, const Mend& mend) {
    iconv_t converter = iconv_open(to.data(), from.data());
    std::string result;
    while (!bytes.empty()) {
        char piece[4096];
        char *source = const_cast<char*>(bytes.data()), *target = piece;
        std::size_t unread = bytes.size(), room = sizeof piece;
        const bool isBroken =
            iconv(converter, &source, &unread, &target, &room) == SIZE_MAX && errno != E2BIG;
        result.append(piece, target);
        bytes.remove_prefix(bytes.size() - unread);
        if (isBroken) result += mend(bytes);
    }
    iconv_close(converter);
    return result;
}

template <class Real>
std::from_chars_result readReal(const char* first, const char* last, Real& number,
                                Real (*read)(const char*, char**)) {
    // strtod also takes spaces, a plus sign and hexadecimal digits.
    const std::string text(
        first, std::find_if(first, last, [](char c) { return c == 'x' || c == 'X' || c <= ' '; }));
    char* end = nullptr;
    errno = 0;
    const Real value = read(text.c_str(), &end);
    if (end == text.c_str() || text.starts_with('+')) return {first, std::errc::invalid_argument};
    const char* const rest = first + (end - text.c_str());
    if (errno == ERANGE && (value == 0 || std::isinf(value))) return {rest, std::errc::result_out_of_range};
    number = value;
    return {rest, {}};
}

}  // namespace

MarkedBytes splitAtMark(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::pair<std::string_view, std::string_view> marks[] = {{utf8, "\xEF\xBB\xBF"},
                                                                       {"UTF-32LE", "\xFF\xFE\0\0"sv},
                                                                       {"UTF-32BE", "\0\0\xFE\xFF"sv},
                                                                       {"UTF-16LE", "\xFF\xFE"},
                                                                       {"UTF-16BE", "\xFE\xFF"}};
    for (const auto& [encoding, mark] : marks)
        if (bytes.starts_with(mark)) return {encoding, mark, bytes.substr(mark.size())};
    return {utf8, {}, bytes};
}

std::string toUtf8(std::string_view bytes, std::string_view encoding) {
    const std::size_t unit = encoding.starts_with("UTF-32") ? 4 : encoding.starts_with("UTF-16") ? 2 : 1;
    return converted(bytes, encoding, utf8, [=](std::string_view& rest) {
        const std::string_view broken = rest.substr(0, unit);
        rest.remove_prefix(broken.size());
        if (encoding == utf8) return toUtf8(broken, latin1);
        // The five bytes that Latin-1 leaves free stand for the control codes of the same number.
        return encoding == latin1 ? "\xC2" + std::string(broken) : std::string("\uFFFD");
    });
}

std::string fromUtf8(std::string_view text, std::string_view encoding) {
    return converted(text, utf8, encoding, [](std::string_view& rest) {
        rest.remove_prefix(1);
        return "";
    });
}

std::from_chars_result fromChars(const char* first, const char* last, float& number) {
    return readReal(first, last, number, std::strtof);
}

std::from_chars_result fromChars(const char* first, const char* last, double& number) {
    return readReal(first, last, number, std::strtod);
}

}  // namespace warpglass::platform

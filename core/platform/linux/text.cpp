#include "core/platform/text.hpp"

#include <algorithm>

#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>

namespace warpglass::platform {
namespace {

void readAsLatin1(const void* /*context*/, UConverterToUnicodeArgs* output, const char* bytes,
                  std::int32_t count, UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    const icu::UnicodeString letters(bytes, count, latin1.data());
    *status = U_ZERO_ERROR;
    ucnv_cbToUWriteUChars(output, letters.getBuffer(), letters.length(), 0, status);
}

}  // namespace

MarkedBytes splitAtMark(std::string_view bytes) {
    constexpr std::size_t longestMark = 4;
    std::int32_t length = 0;
    UErrorCode status = U_ZERO_ERROR;
    const char* encoding = ucnv_detectUnicodeSignature(
        bytes.data(), static_cast<std::int32_t>(std::min(bytes.size(), longestMark)), &length, &status);
    return {encoding != nullptr ? encoding : utf8, bytes.substr(0, length), bytes.substr(length)};
}

std::string toUtf8(std::string_view bytes, std::string_view encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(encoding.data(), &status));
    if (encoding == utf8)
        ucnv_setToUCallBack(converter.getAlias(), readAsLatin1, nullptr, nullptr, nullptr, &status);
    // ICU counts in 32 bits, and a plate's table can be larger than that.
    constexpr std::size_t pieceBytes = 1 << 16;
    std::u16string units(2 * std::min(bytes.size(), pieceBytes) + 8, u'\0');
    std::string text;
    text.reserve(bytes.size());
    for (std::size_t start = 0; start < bytes.size(); start += pieceBytes) {
        const std::string_view piece = bytes.substr(start, pieceBytes);
        const char* source = piece.data();
        char16_t* target = units.data();
        ucnv_toUnicode(converter.getAlias(), &target, units.data() + units.size(), &source,
                       piece.data() + piece.size(), nullptr, start + pieceBytes >= bytes.size(), &status);
        icu::UnicodeString(units.data(), static_cast<std::int32_t>(target - units.data())).toUTF8String(text);
    }
    return text;
}

std::string fromUtf8(std::string_view text, std::string_view encoding) {
    constexpr std::size_t mostBytesForOne = 4;
    std::string bytes(mostBytesForOne * (text.size() + 1), '\0');
    UErrorCode status = U_ZERO_ERROR;
    bytes.resize(ucnv_convert(encoding.data(), utf8.data(), bytes.data(),
                              static_cast<std::int32_t>(bytes.size()), text.data(),
                              static_cast<std::int32_t>(text.size()), &status));
    return bytes;
}

std::from_chars_result fromChars(const char* first, const char* last, float& number) {
    return std::from_chars(first, last, number);
}

std::from_chars_result fromChars(const char* first, const char* last, double& number) {
    return std::from_chars(first, last, number);
}

}  // namespace warpglass::platform

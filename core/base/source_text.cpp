#include "core/base/source_text.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/files.hpp"
#include "core/base/say.hpp"

namespace warpglass {
namespace {

constexpr char32_t replacementCharacter = 0xFFFD;

void appendUtf8(std::string& text, char32_t code) {
    const int following = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr unsigned leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[following] | code >> (6 * following));
    for (int i = following - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
}

/// The length of the well-formed UTF-8 sequence that `bytes` starts with, or 0.
std::size_t utf8SequenceLength(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes.front());
    if (lead < 0x80) return 1;
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return 0;
    char32_t code = lead & (0x7F >> length);
    for (const unsigned char byte : bytes.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) return 0;
        code = code << 6 | (byte & 0x3F);
    }
    constexpr char32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

// Decided byte by byte, because a file edited on two machines often holds both encodings.
std::string fromUtf8OrLatin1(std::string_view bytes) {
    // What Windows means by 0x80 to 0x9F, which Latin-1 itself leaves to control codes.
    constexpr std::u32string_view windows1252 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = utf8SequenceLength(bytes);
        const auto byte = static_cast<unsigned char>(bytes.front());
        if (length > 0)
            text += bytes.substr(0, length);
        else
            appendUtf8(text, byte < 0xA0 ? windows1252[byte - 0x80] : byte);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    const auto unitAt = [&](std::size_t at) -> char32_t {
        if (at + 1 >= bytes.size()) return 0;
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unitAt(at);
        if ((code & 0xFC00) == 0xD800 && (unitAt(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        } else if ((code & 0xF800) == 0xD800) {
            code = replacementCharacter;
        }
        appendUtf8(text, code);
    }
    return text;
}

std::string toUtf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE")) return fromUtf16(bytes, false);
    if (bytes.starts_with("\xFE\xFF")) return fromUtf16(bytes, true);
    // Code is mostly ASCII, so UTF-16 without a mark shows as a zero in every other byte.
    std::size_t zeros[2] = {};
    for (std::size_t i = 0; i < bytes.size(); ++i) zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
    if (std::max(zeros[0], zeros[1]) > bytes.size() / 4) return fromUtf16(bytes, zeros[0] > zeros[1]);
    return fromUtf8OrLatin1(bytes);
}

}  // namespace

Result<std::string> decodeSource(std::string_view bytes) {
    const std::string decoded = toUtf8(bytes);
    std::string_view rest = decoded;
    if (rest.starts_with("\uFEFF")) rest.remove_prefix(3);
    if (rest.ends_with('\x1A')) rest.remove_suffix(1);  // the end-of-file mark of DOS editors
    if (rest.find('\0') != std::string_view::npos)
        return fail(say("This is not a text file."), say("Choose a source file, saved as plain text."));
    std::string text;
    text.reserve(rest.size());
    for (std::size_t i = 0; i < rest.size(); ++i) {
        if (rest[i] == '\r' && rest.substr(i).starts_with("\r\n")) continue;
        text += rest[i] == '\r' ? '\n' : rest[i];
    }
    return text;
}

Result<SourceFile> readSource(const std::string& path, std::uint64_t limitBytes) {
    const auto bytes = readFile(path, limitBytes);
    if (!bytes) return fail(bytes.error());
    auto text = decodeSource(*bytes);
    if (!text) return fail(Error{.cause = text.error().cause, .fix = text.error().fix, .file = path});
    return SourceFile{path, std::move(*text)};
}

bool hasExtension(std::string_view path, std::string_view lowerCaseExtension) {
    return path.size() >= lowerCaseExtension.size() &&
           std::ranges::equal(path.substr(path.size() - lowerCaseExtension.size()), lowerCaseExtension,
                              [](unsigned char given, char wanted) { return std::tolower(given) == wanted; });
}

std::string_view lineOf(std::string_view text, int number) {
    for (; number > 1; --number) {
        const std::size_t end = text.find('\n');
        if (end == std::string_view::npos) return {};
        text.remove_prefix(end + 1);
    }
    return number == 1 ? text.substr(0, text.find('\n')) : std::string_view();
}

}  // namespace warpglass

#include "core/arguments/c_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace warpglass::arguments {
namespace {

constexpr std::string_view blanks = " \t\r\n";

bool inWord(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// The first of `wanted` that is outside all brackets and quotes.
std::size_t findOutside(std::string_view text, char wanted) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (depth == 0 && letter == wanted) return at;
        if (letter == '"') at = std::min(text.find('"', at + 1), text.size());
        if (letter == '\'' && at + 2 < text.size() && text[at + 2] == '\'') at += 2;
        if (std::string_view("([{<").find(letter) != std::string_view::npos) ++depth;
        if (std::string_view(")]}>").find(letter) != std::string_view::npos && depth > 0) --depth;
    }
    return std::string_view::npos;
}

std::string withoutComments(std::string_view source) {
    std::string code;
    for (std::size_t at = 0; at < source.size();) {
        const std::string_view two = source.substr(at, 2);
        if (two != "//" && two != "/*") {
            code += source[at++];
            continue;
        }
        const std::string_view closer = two == "//" ? "\n" : "*/";
        at = std::min(source.find(closer, at + 2), source.size()) + closer.size();
        code += ' ';
    }
    return code;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> splitAtCommas(std::string_view text) {
    std::vector<std::string_view> parts;
    if (trimmed(text).empty()) return parts;
    for (std::size_t comma = 0; comma != std::string_view::npos; text.remove_prefix(comma + 1)) {
        comma = findOutside(text, ',');
        parts.push_back(trimmed(text.substr(0, comma)));
    }
    return parts;
}

std::optional<std::string_view> insideParentheses(std::string_view text) {
    if (!text.starts_with('(')) return std::nullopt;
    const std::size_t close = findOutside(text.substr(1), ')');
    if (close == std::string_view::npos) return std::nullopt;
    return text.substr(1, close);
}

std::string withoutQualifiers(std::string_view type) {
    constexpr std::array<std::string_view, 7> qualifiers{
        "const", "volatile", "restrict", "__restrict", "__restrict__", "__grid_constant__", "struct"};
    std::string plain;
    for (type = trimmed(type); !type.empty(); type = trimmed(type)) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(type, inWord) - type.begin());
        const std::string_view token = type.substr(0, std::max<std::size_t>(length, 1));
        type.remove_prefix(token.size());
        if (std::ranges::find(qualifiers, token) != qualifiers.end()) continue;
        if (length > 0 && !plain.empty() && inWord(plain.back())) plain += ' ';
        plain += token;
    }
    return plain;
}

std::vector<std::vector<std::string>> kernelDeclarations(std::string_view source, std::string_view name) {
    const std::string code = withoutComments(source);
    std::vector<std::vector<std::string>> found;
    for (std::size_t at = code.find("__global__"); at != std::string::npos;
         at = code.find("__global__", at + 1)) {
        const std::string_view head = std::string_view(code).substr(at, code.find_first_of("{;", at) - at);
        for (std::size_t start = head.find(name, 1); start != std::string_view::npos;
             start = head.find(name, start + 1)) {
            const auto list = insideParentheses(trimmed(head.substr(start + name.size())));
            if (!list || inWord(head[start - 1])) continue;
            const auto parts = splitAtCommas(*list);
            found.emplace_back(parts.begin(), parts.end());
            break;
        }
    }
    return found;
}

}  // namespace warpglass::arguments

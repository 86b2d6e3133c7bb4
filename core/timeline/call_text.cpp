#include "core/timeline/call_text.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/source_text.hpp"

namespace warpglass::timeline {
namespace {

constexpr auto absent = std::string_view::npos;
constexpr std::size_t longestName = 40;

bool isNameLetter(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

/// The first of `signs` that stands outside all brackets, or the closing bracket that has no partner.
std::size_t findOutsideBrackets(std::string_view text, std::string_view signs) {
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (depth == 0 && signs.find(text[at]) != absent) return at;
        if (text[at] == '(' || text[at] == '[') ++depth;
        if ((text[at] == ')' || text[at] == ']') && --depth < 0) return at;
    }
    return absent;
}

std::string_view withoutCasts(std::string_view text) {
    while (true) {
        text = trimmed(text);
        const std::size_t open = text.find('(');
        if (open == absent || (open > 0 && text.substr(0, open).find("_cast") == absent)) return text;
        const std::string_view inside = text.substr(open + 1);
        const std::size_t close = findOutsideBrackets(inside, "");
        if (close == absent) return text;
        const std::string_view after = trimmed(inside.substr(close + 1));
        if (after.starts_with('+')) return text;
        text = after.empty() ? inside.substr(0, close) : after;
    }
}

ArgumentText readArgument(std::string_view text) {
    text = withoutCasts(text);
    const bool addressOf = text.starts_with('&');
    if (addressOf) text = withoutCasts(text.substr(1));
    if (!text.empty() && std::ranges::all_of(text, isNameLetter))
        return {std::string(text), addressOf ? ArgumentText::Form::AddressOf : ArgumentText::Form::Variable};
    text = withoutCasts(text.substr(0, findOutsideBrackets(text, "+")));
    if (addressOf && text.ends_with(']')) text = text.substr(0, text.rfind('['));
    for (const std::string_view accessor : {".data()", ".get()", ".front()", ".c_str()"})
        if (text.ends_with(accessor)) text.remove_suffix(accessor.size());
    if (text.size() > longestName || text.find_first_of("\n(?") != absent) return {};
    return {std::string(text)};
}

/// Where the arguments of the next call of `function` begin.
std::size_t findArguments(std::string_view code, std::string_view function, std::size_t from) {
    for (std::size_t at = from; (at = code.find(function, at)) != absent; ++at) {
        const std::size_t open = code.find_first_not_of(" \t\n", at + function.size());
        if (open != absent && code[open] == '(') return open + 1;
    }
    return absent;
}

}  // namespace

ArgumentText argumentText(std::string_view source, int line, std::string_view function, int index) {
    const std::string_view first = lineOf(source, line);
    if (first.empty()) return {};
    std::string_view code = source.substr(first.data() - source.data());
    const std::size_t lastEnd = first.rfind(';');
    code = code.substr(0, lastEnd != absent ? lastEnd : code.find(';'));

    const std::size_t start = findArguments(code, function, 0);
    if (start == absent || findArguments(code, function, start) != absent) return {};
    code.remove_prefix(start);
    for (; index > 0; --index) {
        const std::size_t comma = findOutsideBrackets(code, ",");
        if (comma == absent || code[comma] != ',') return {};
        code.remove_prefix(comma + 1);
    }
    return readArgument(code.substr(0, findOutsideBrackets(code, ",")));
}

}  // namespace warpglass::timeline

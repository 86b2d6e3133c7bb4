// A mangled name refers back to its own parts, so a few hundred letters can stand for terabytes.
#include <stdexcept>
#include <string_view>
#include <utility>

#include "core/platform/libraries.hpp"

// The demangler of __cxa_demangle, which hands its text over piece by piece and takes no memory of its own.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __gcclibcxx_demangle_callback(const char* symbol,
                                             void (*take)(const char*, std::size_t, void*), void* context);

namespace warpglass::platform {
namespace {

constexpr std::size_t longestDemangledName = 65'536;

std::string demangledUpToLimit(const std::string& symbol) {
    const auto append = [](const char* piece, std::size_t length, void* text) {
        if (static_cast<std::string*>(text)->append(piece, length).size() > longestDemangledName)
            throw std::length_error("name");
    };
    try {
        std::string text;
        return __gcclibcxx_demangle_callback(symbol.c_str(), append, &text) == 0 ? text : "";
    } catch (const std::length_error&) {
        return {};
    }
}

/// Whether an identifier, which follows its length, ends with the letter at `at`. In `4sumsPf` it ends within
/// `sP`.
bool endsIdentifier(std::string_view symbol, std::size_t at) {
    for (std::size_t length = 1; length <= at; ++length)
        if (symbol.substr(0, at + 1 - length).ends_with(std::to_string(length))) return true;
    return false;
}

/// A pack's expansion is searched before any of it is written, and nothing stops that search. This name has
/// the same parts, with plain operators in those places. Inside an identifier, the change does no harm.
std::string withoutPacks(std::string symbol) {
    constexpr std::pair<std::string_view, std::string_view> changes[] = {
        {"sp", "ng"}, {"sZ", "ng"}, {"sP", "il"}, {"Dp", "A_"}, {"JE", "ii"}};
    for (const auto& [from, to] : changes)
        for (std::size_t at = 0; (at = symbol.find(from, at)) != std::string::npos; ++at)
            if (!endsIdentifier(symbol, at)) symbol.replace(at, from.size(), to);
    return symbol;
}

/// In the type of a conversion operator, the arguments of a template parameter are read twice at each level.
bool isSlowToRead(const std::string& symbol) {
    constexpr int mostLevels = 12;
    int levels = 0;
    for (std::size_t at = symbol.find("cv"); (at = symbol.find("_I", at)) != std::string::npos; ++at)
        levels += symbol[symbol.find_last_not_of("0123456789", at - 1)] == 'T' ? 1 : 0;
    return levels > mostLevels;
}

}  // namespace

std::string demangled(const std::string& symbol) {
    if (isSlowToRead(symbol)) return {};
    const std::string plain = withoutPacks(symbol);
    return plain != symbol && demangledUpToLimit(plain).empty() ? "" : demangledUpToLimit(symbol);
}

}  // namespace warpglass::platform

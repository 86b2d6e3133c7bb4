// A mangled name refers back to its own parts, so a few hundred letters can stand for terabytes.
#include <algorithm>
#include <stdexcept>
#include <string_view>

#define HAVE_DECL_BASENAME 1
#include <libiberty/demangle.h>

#include "core/platform/libraries.hpp"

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
        return cplus_demangle_v3_callback(symbol.c_str(), DMGL_PARAMS | DMGL_TYPES, append, &text) != 0 ? text
                                                                                                        : "";
    } catch (const std::length_error&) {
        return {};
    }
}

/// A pack's expansion is searched before any of it is written, and nothing stops that search. This name has
/// the same parts, with something plain in those places. An s may also end an identifier or stand for short,
/// so the letter after it stays.
std::string withoutPacks(std::string symbol) {
    const auto replace = [&symbol](std::string_view from, std::string_view to) {
        bool found = false;
        for (std::size_t at = 0; (at = symbol.find(from, at)) != std::string::npos; found = true)
            symbol.replace(at, from.size(), to);
        return found;
    };
    replace("sP", "iP");
    replace("sZ", "iZ");
    replace("sp", "pp");
    if (replace("Dp", "A_")) replace("JE", "ii");
    return symbol;
}

/// Each reference ends with an underscore, and at most doubles the name.
bool isSurelySmall(const std::string& symbol) {
    return std::ranges::count(symbol, '_') <= 14;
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
    const std::string plain = isSurelySmall(symbol) ? symbol : withoutPacks(symbol);
    return plain != symbol && demangledUpToLimit(plain).empty() ? "" : demangledUpToLimit(symbol);
}

}  // namespace warpglass::platform

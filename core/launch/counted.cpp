#include "core/launch/counted.hpp"

#include <algorithm>

#include "core/base/say.hpp"

namespace warpglass {

std::string counted(Count count, Noun noun) {
    const std::string digits = groupedDigits(count);
    const auto n = static_cast<std::uint64_t>(std::min<Count>(count, UINT64_MAX));
    switch (noun) {
        case Noun::Access: return sayCount(n, "{} access", "{} accesses", digits);
        case Noun::Array: return sayCount(n, "{} array", "{} arrays", digits);
        case Noun::Block: return sayCount(n, "{} block", "{} blocks", digits);
        case Noun::Byte: return sayCount(n, "{} byte", "{} bytes", digits);
        case Noun::Grid: return sayCount(n, "{} grid", "{} grids", digits);
        case Noun::Instruction: return sayCount(n, "{} instruction", "{} instructions", digits);
        case Noun::Lane: return sayCount(n, "{} lane", "{} lanes", digits);
        case Noun::Page: return sayCount(n, "{} page", "{} pages", digits);
        case Noun::Pass: return sayCount(n, "{} pass", "{} passes", digits);
        case Noun::Problem: return sayCount(n, "{} problem", "{} problems", digits);
        case Noun::Sector: return sayCount(n, "{} sector", "{} sectors", digits);
        case Noun::Thread: return sayCount(n, "{} thread", "{} threads", digits);
        case Noun::Value: return sayCount(n, "{} value", "{} values", digits);
        case Noun::Warp: return sayCount(n, "{} warp", "{} warps", digits);
    }
    return groupedDigits(count);
}

}  // namespace warpglass

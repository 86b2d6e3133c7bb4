#include "core/launch/count.hpp"

#include <fmt/core.h>

namespace warpglass {

std::string digits(Count count) {
    return fmt::format("{}", count);
}

std::string groupedDigits(Count count) {
    std::string text = digits(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
    return text;
}

}  // namespace warpglass

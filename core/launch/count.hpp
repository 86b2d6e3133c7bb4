#pragma once

#include <cstdint>
#include <string>

namespace warpglass {

/// A number of threads or elements. The largest legal launch has about 2^73 threads.
__extension__ using Count = unsigned __int128;

constexpr Count divideUp(Count count, Count divisor) {
    return (count + divisor - 1) / divisor;
}

/// "1234567"
std::string digits(Count count);

/// "1,234,567"
std::string groupedDigits(Count count);

}  // namespace warpglass

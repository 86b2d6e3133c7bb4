#include "core/heat/colour_map.hpp"

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace warpglass::heat {
namespace {

Ramp blend(std::initializer_list<std::uint32_t> stops) {
    Ramp ramp;
    for (std::size_t i = 0; i < ramp.size(); ++i) {
        const double place = static_cast<double>(i * (stops.size() - 1)) / (std::tuple_size_v<Ramp> - 1);
        const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
        const auto channel = [&](int shift) {
            const double from = stops.begin()[stop] >> shift & 0xff,
                         to = stops.begin()[stop + 1] >> shift & 0xff;
            return static_cast<std::uint8_t>(
                std::lround(std::lerp(from, to, place - static_cast<double>(stop))));
        };
        ramp[i] = {channel(16), channel(8), channel(0)};
    }
    return ramp;
}

}  // namespace

const Ramp& ColourScale::ramp() const {
    // Eleven colours of Inferno, by Nathaniel Smith and Stefan van der Walt (CC0).
    static const Ramp temperature = blend({0x000004, 0x160b39, 0x420a68, 0x6a176e, 0x932667, 0xbc3754,
                                           0xdd513a, 0xf37819, 0xfca50a, 0xf6d746, 0xfcffa4});
    static const Ramp difference = blend({0xb5d4ff, 0x2f6fc4, 0x14161c, 0xc4601a, 0xffd9a0});
    return kind == Kind::Temperature ? temperature : difference;
}

Rgb ColourScale::colour(float value) const {
    if (!std::isfinite(value))
        return std::isnan(value) ? nanColour : value > 0 ? infinityColour : minusInfinityColour;
    const float place = std::clamp((value - low) / (high - low), 0.0F, 1.0F);
    return ramp()[std::min(static_cast<std::size_t>(place * 256), std::size_t{255})];
}

float roundUpNicely(float value) {
    const double power = std::pow(10.0, std::floor(std::log10(static_cast<double>(value))));
    for (const double digit : {1, 2, 5})
        if (static_cast<float>(digit * power) >= value) return static_cast<float>(digit * power);
    return static_cast<float>(10 * power);
}

ColourScale temperatureScale(float lowest, float highest) {
    const ColourScale usual;
    // Further out, the plate has blown up, and a scale that held it would show nothing.
    constexpr float farthest = 1e6F;
    if (!(lowest > -farthest && highest < farthest) || (lowest >= usual.low && highest <= usual.high))
        return usual;
    const float step = roundUpNicely((std::max(highest, usual.high) - std::min(lowest, usual.low)) / 9);
    const float low = std::floor(std::min(lowest, usual.low) / step) * step;
    return {.low = low, .high = low + 10 * step};
}

}  // namespace warpglass::heat

#pragma once

#include <array>
#include <cstdint>

#include "core/heat/plate.hpp"

namespace warpglass::heat {

struct Rgb {
    std::uint8_t red = 0, green = 0, blue = 0;
    bool operator==(const Rgb&) const = default;
};

using Ramp = std::array<Rgb, 256>;

/// How values become colours. Both ramps are safe for colour-blind readers.
struct ColourScale {
    enum class Kind {
        Temperature,  ///< Black through purple and orange to pale yellow, always getting lighter.
        Difference,   ///< Blue below zero, dark at zero, orange above.
    };
    Kind kind = Kind::Temperature;
    float low = 0, high = 100;

    const Ramp& ramp() const;
    /// Values beyond the ends get the ends' colours; NaN and infinity get colours that no ramp has.
    Rgb colour(float value) const;
    /// The distance between two isolines.
    float isolineStep() const { return (high - low) / 10; }
    /// The value of a plate at rest. It gets no isoline, which would only trace the walls and the rounding.
    float resting() const { return kind == Kind::Temperature ? roomTemperature : 0; }
    bool operator==(const ColourScale&) const = default;
};

inline constexpr Rgb nanColour{128, 128, 128};
inline constexpr Rgb infinityColour{0, 229, 255};
inline constexpr Rgb minusInfinityColour{0, 105, 125};

/// The smallest of 1, 2 and 5 times a power of ten that is at least `value`.
float roundUpNicely(float value);

/// 0 to 100, widened to round numbers if it does not hold `lowest` and `highest`.
ColourScale temperatureScale(float lowest, float highest);

}  // namespace warpglass::heat

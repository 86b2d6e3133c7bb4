// The two 16-bit floating-point formats, which C++20 lacks.
#pragma once

#include <cstdint>

namespace warpglass::emulator {

enum class Rounding : std::uint8_t { Nearest, TowardZero, Down, Up };

struct SmallFormat {
    int exponentBits;
    int fractionBits;
};

inline constexpr SmallFormat halfFormat{5, 10};
inline constexpr SmallFormat bfloatFormat{8, 7};

/// Exact.
double widen(std::uint16_t bits, SmallFormat format);

/// Rounds once. NaN becomes 0x7fff, as on the GPU.
std::uint16_t narrow(double value, SmallFormat format, Rounding rounding = Rounding::Nearest);

/// a + b in a form that narrow() rounds as it would the exact sum: an inexact sum gets an odd last bit.
double sumForNarrowing(double a, double b);

}  // namespace warpglass::emulator

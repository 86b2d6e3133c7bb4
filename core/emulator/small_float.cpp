#include "core/emulator/small_float.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace warpglass::emulator {
namespace {

int biasOf(SmallFormat format) {
    return (1 << (format.exponentBits - 1)) - 1;
}

int infinityOf(SmallFormat format) {
    return ((1 << format.exponentBits) - 1) << format.fractionBits;
}

}  // namespace

double widen(std::uint16_t bits, SmallFormat format) {
    const int magnitude = bits & 0x7fff;
    if (magnitude > infinityOf(format)) return NAN;
    const int exponent = std::max(magnitude >> format.fractionBits, 1);
    const int significand = magnitude - ((exponent - 1) << format.fractionBits);
    const double value = magnitude == infinityOf(format)
                             ? HUGE_VAL
                             : std::ldexp(significand, exponent - biasOf(format) - format.fractionBits);
    return bits > 0x7fff ? -value : value;
}

std::uint16_t narrow(double value, SmallFormat format, Rounding rounding) {
    if (std::isnan(value)) return 0x7fff;
    const int sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isinf(value)) return static_cast<std::uint16_t>(sign | infinityOf(format));
    if (value == 0) return static_cast<std::uint16_t>(sign);

    const bool awayFromZero = rounding == (sign != 0 ? Rounding::Down : Rounding::Up);
    const int exponent = std::max(std::ilogb(value), 1 - biasOf(format));
    const double scaled = std::ldexp(std::abs(value), format.fractionBits - exponent);
    const double whole = rounding == Rounding::Nearest ? std::nearbyint(scaled)
                         : awayFromZero                ? std::ceil(scaled)
                                                       : std::floor(scaled);
    // The significand's leading one adds itself to the exponent, and so does a carry out of it.
    const int magnitude = ((exponent + biasOf(format) - 1) << format.fractionBits) + static_cast<int>(whole);
    const int largest = infinityOf(format) - (rounding == Rounding::Nearest || awayFromZero ? 0 : 1);
    return static_cast<std::uint16_t>(sign | std::min(magnitude, largest));
}

double sumForNarrowing(double a, double b) {
    const double sum = a + b;
    const double partOfB = sum - a;
    const double lost = (a - (sum - partOfB)) + (b - partOfB);
    if (!std::isfinite(sum) || lost == 0 || (std::bit_cast<std::uint64_t>(sum) & 1) != 0) return sum;
    return std::nextafter(sum, lost > 0 ? HUGE_VAL : -HUGE_VAL);
}

}  // namespace warpglass::emulator

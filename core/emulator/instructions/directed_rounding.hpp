// Rounding towards zero, down or up, without a processor's rounding modes, which WebAssembly does not have.
// An operation gives the nearest number. If that lies on the wrong side of the exact result, its neighbour is
// the answer.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "core/emulator/small_float.hpp"

namespace warpglass::emulator {

/// It holds the product of any two T exactly.
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, float>, double, __float128>;

/// Where an exact result lies, seen from the nearest number. A NaN counts as exact.
enum class Side { Below = -1, Exact = 0, Above = 1 };

template <class Number>
Side sideOf(Number exact, Number nearest) {
    return static_cast<Side>(int{exact > nearest} - int{exact < nearest});
}

template <class T>
T roundedFrom(T nearest, Side side, Rounding rounding) {
    const bool isOutwards = (side == Side::Above) != std::signbit(nearest);
    const bool moves = rounding == Rounding::TowardZero ? !isOutwards
                       : rounding == Rounding::Down     ? side == Side::Below
                                                        : rounding == Rounding::Up && side == Side::Above;
    if (side == Side::Exact || !moves) return nearest;
    // The bits of neighbouring numbers differ by one, up to infinity.
    const auto bits =
        std::bit_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(nearest);
    return std::bit_cast<T>(isOutwards ? bits + 1 : bits - 1);
}

/// a * b + c.
template <class T>
T roundedProductSum(T nearest, Rounding rounding, T a, T b, T c) {
    const Wide<T> product = Wide<T>{a} * b, sum = product + c;
    if (sum == 0) {
        // Terms of opposite signs cancel to -0 only when rounding down.
        const bool hasNegative = std::signbit(c) || std::signbit(a) != std::signbit(b);
        return rounding == Rounding::Down && hasNegative ? -T{0} : nearest;
    }
    if (sum != nearest) return roundedFrom(nearest, sideOf<Wide<T>>(sum, nearest), rounding);
    // This is exactly what the wide sum has lost.
    const Wide<T> fromC = sum - product, lost = (product - (sum - fromC)) + (c - fromC);
    return roundedFrom(nearest, sideOf<Wide<T>>(lost, 0), rounding);
}

template <class T>
T roundedProduct(T nearest, Rounding rounding, T a, T b) {
    return roundedFrom(nearest, sideOf<Wide<T>>(Wide<T>{a} * b, nearest), rounding);
}

template <class T>
T roundedQuotient(T nearest, Rounding rounding, T a, T b) {
    const Wide<T> dividend = std::signbit(b) ? -a : a;
    return roundedFrom(nearest, sideOf(dividend, Wide<T>{nearest} * std::abs(b)), rounding);
}

template <class T>
T roundedRoot(T nearest, Rounding rounding, T a) {
    return roundedFrom(nearest, sideOf<Wide<T>>(a, Wide<T>{nearest} * nearest), rounding);
}

/// From a double or a 64-bit integer.
template <class T, class Source>
T roundedConversion(Source value, Rounding rounding) {
    const auto nearest = static_cast<T>(value);
    if (rounding == Rounding::Nearest) return nearest;
    using Common = std::conditional_t<std::is_integral_v<Source>, long double, double>;
    return roundedFrom(nearest, sideOf(static_cast<Common>(value), static_cast<Common>(nearest)), rounding);
}

}  // namespace warpglass::emulator

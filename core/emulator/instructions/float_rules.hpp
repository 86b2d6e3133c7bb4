// Rules that several families of floating-point instructions share.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/emulator/code.hpp"

namespace warpglass::emulator {

/// Every float NaN that a GPU computes has these bits. A double keeps its payload.
inline float canonical(float value) {
    return std::isnan(value) ? std::bit_cast<float>(0x7fffffffU) : value;
}
inline double canonical(double value) {
    return value;
}

inline double quieted(double nan) {
    return std::bit_cast<double>(std::bit_cast<std::uint64_t>(nan) | std::uint64_t{1} << 51);
}

/// Of several double NaNs, a GPU passes on the second operand, then the third; a CPU prefers the first.
template <class T>
T preferringNan(T operand, T result) {
    if constexpr (std::is_same_v<T, double>) return std::isnan(operand) ? quieted(operand) : result;
    return result;
}

template <class T>
T flushed(T value) {
    return std::abs(value) < std::numeric_limits<T>::min() ? std::copysign(T{0}, value) : value;
}

/// .sat clamps to [0, 1] and turns NaN into 0; .relu clamps below only.
template <class T>
T clamped(const Modifiers& modifiers, T value) {
    if (modifiers.saturate) return value > 0 ? std::min(value, T{1}) : T{0};
    return modifiers.relu && value <= 0 ? T{0} : value;
}

/// min and max: one NaN gives the other operand, unless .NaN is set; and -0 is less than +0.
template <class T>
T extreme(bool greatest, bool keepNan, T a, T b) {
    if (std::isnan(a) || std::isnan(b))
        return keepNan || (std::isnan(a) && std::isnan(b)) ? preferringNan(b, a + b) : std::isnan(a) ? b : a;
    const bool aIsLess = a < b || (a == b && std::signbit(a));
    return aIsLess == greatest ? b : a;
}

inline SmallFormat formatOf(ptx::Type halfType) {
    return halfType == ptx::Type::F16 || halfType == ptx::Type::F16x2 ? halfFormat : bfloatFormat;
}

/// 2 for the packed types, else 1.
inline std::uint32_t halvesIn(ptx::Type type) {
    return type == ptx::Type::F16x2 || type == ptx::Type::Bf16x2 ? 2 : 1;
}

/// A 16-bit float's bits, with a subnormal turned into zero if the instruction has .ftz.
inline std::uint16_t flushedHalf(const Modifiers& modifiers, std::uint16_t bits, SmallFormat format) {
    return modifiers.flushSubnormals && (bits & 0x7fff) >> format.fractionBits == 0 ? bits & 0x8000 : bits;
}

/// The value in the low bits of a register of any floating-point type, exactly, after .ftz.
inline double readFloat(const Modifiers& modifiers, ptx::Type type, std::uint64_t bits) {
    if (type == ptx::Type::F64) return std::bit_cast<double>(bits);
    if (ptx::isHalf(type))
        return widen(flushedHalf(modifiers, static_cast<std::uint16_t>(bits), formatOf(type)),
                     formatOf(type));
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    return modifiers.flushSubnormals ? flushed(value) : value;
}

}  // namespace warpglass::emulator

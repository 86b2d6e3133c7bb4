// cvt. A result that is narrower than its register is extended by its own sign.
#include <algorithm>

#include "core/base/say.hpp"
#include "core/emulator/instructions/directed_rounding.hpp"
#include "core/emulator/instructions/families.hpp"
#include "core/emulator/instructions/float_rules.hpp"
#include "core/emulator/step.hpp"
#include "core/emulator/vector_rows.hpp"

namespace warpglass::emulator {
namespace convert {
namespace {

using ptx::Type;
using Bits = std::uint64_t;

/// Op::mode.
enum Mode : std::uint32_t { ToWholeNumber = 1, StaysFinite = 2 };

Bits largestOf(Type type) {
    return lowBits(8 * ptx::sizeOf(type) - (ptx::isSigned(type) ? 1 : 0));
}
std::int64_t smallestOf(Type type) {
    return ptx::isSigned(type) ? static_cast<std::int64_t>(~largestOf(type)) : 0;
}

Bits integerToInteger(const Op& op, Bits bits) {
    return op.extension(op.sourceExtension(bits));
}

Bits integerSaturated(const Op& op, Bits bits) {
    bits = op.sourceExtension(bits);
    if (const auto value = static_cast<std::int64_t>(bits); ptx::isSigned(op.sourceType) && value < 0)
        return static_cast<Bits>(std::max(value, smallestOf(op.type)));
    return std::min(bits, largestOf(op.type));
}

template <class T>
T integerToFloat(const Op& op, Bits bits) {
    bits = op.sourceExtension(bits);
    return clamped(op.modifiers,
                   ptx::isSigned(op.sourceType)
                       ? roundedConversion<T>(static_cast<std::int64_t>(bits), op.modifiers.rounding)
                       : roundedConversion<T>(bits, op.modifiers.rounding));
}

Bits toHalf(const Op& op, double value) {
    if (op.mode == StaysFinite) {
        const double largest = widen(narrow(HUGE_VAL, formatOf(op.type)) - 1, formatOf(op.type));
        value = std::clamp(value, -largest, largest);
    }
    return narrow(clamped(op.modifiers, value), formatOf(op.type), op.modifiers.rounding);
}

Bits integerToHalf(const Op& op, Bits bits) {
    bits = op.sourceExtension(bits);
    const Bits upper = bits & ~lowBits(32);
    const double high = ptx::isSigned(op.sourceType) ? static_cast<double>(static_cast<std::int64_t>(upper))
                                                     : static_cast<double>(upper);
    return toHalf(op, sumForNarrowing(high, static_cast<double>(bits - upper)));
}

double readSource(const Op& op, Bits bits) {
    // In a conversion .ftz concerns only the side that is a float, and not even that on the way to a half.
    const bool flushes = op.sourceType == Type::F32 && op.type != Type::F16;
    const double value = readFloat(flushes ? op.modifiers : Modifiers{}, op.sourceType, bits);
    if (op.mode != ToWholeNumber) return value;
    switch (op.modifiers.rounding) {
        case Rounding::TowardZero: return std::trunc(value);
        case Rounding::Down: return std::floor(value);
        case Rounding::Up: return std::ceil(value);
        default: return std::nearbyint(value);
    }
}

Bits floatToInteger(const Op& op, Bits bits) {
    const double value = readSource(op, bits);
    const std::uint32_t width = 8 * ptx::sizeOf(op.type);
    if (std::isnan(value))
        return op.sourceType == Type::F64 || width == 64 ? Extension(op.type)(Bits{1} << (width - 1)) : 0;
    if (value >= static_cast<double>(largestOf(op.type))) return largestOf(op.type);
    if (value >= 0) return static_cast<Bits>(value);
    return static_cast<Bits>(
        static_cast<std::int64_t>(std::max(value, static_cast<double>(smallestOf(op.type)))));
}

float floatToFloat(const Op& op, Bits bits) {
    const auto value =
        roundedConversion<float>(clamped(op.modifiers, readSource(op, bits)),
                                 op.mode == ToWholeNumber ? Rounding::Nearest : op.modifiers.rounding);
    if (op.sourceType == Type::F64 && std::isnan(value)) return value;  // Keeps the top of the payload.
    return canonical(op.modifiers.flushSubnormals ? flushed(value) : value);
}

/// A bfloat16 is the upper half of a float, so these conversions only move bits.
Bits moveIntoFloat(const Op& op, Bits bits) {
    return op.sourceType == Type::F32 ? bits : bits << 16;
}

// To and from a double, a NaN keeps its sign and the top of its payload.
double floatToDouble(const Op& op, Bits bits) {
    const double value = clamped(op.modifiers, readSource(op, bits));
    if (!std::isnan(value)) return value;
    if (op.modifiers.flushSubnormals) return canonical(NAN);
    if (!ptx::isHalf(op.sourceType)) return quieted(value);
    const Bits payload = bits << (52 - formatOf(op.sourceType).fractionBits) & lowBits(52);
    return quieted(fromBits<double>(bits >> 15 << 63 | toBits(HUGE_VAL) | payload));
}
Bits floatToHalf(const Op& op, Bits bits) {
    const double value = readSource(op, bits);
    if (op.sourceType != Type::F64 || !std::isnan(clamped(op.modifiers, value))) return toHalf(op, value);
    const SmallFormat format = formatOf(op.type);
    return bits >> 63 << 15 | (toBits(quieted(value)) >> (52 - format.fractionBits) & 0x7fff);
}
Bits floatsToPair(const Op& op, Bits upper, Bits lower) {
    return floatToHalf(op, upper) << 16 | floatToHalf(op, lower);
}

/// cvt.pack: both sources, saturated, come in below what `rest` holds.
Bits packSaturated(const Op& op, Bits upper, Bits lower, Bits rest) {
    const std::uint32_t width = 8 * ptx::sizeOf(op.type);
    for (const Bits part : {upper, lower})
        rest = rest << width | (integerSaturated(op, part) & lowBits(width));
    return rest;
}

void decodePack(Decoder& d) {
    if (!ptx::isInteger(d.op.type) || ptx::sizeOf(d.op.type) > 2) d.refuse(say("its type is not supported"));
    if (d.take("b32"))
        return d.compute(OpKind::Arithmetic, lanewiseWithOp<packSaturated>,
                         {Type::S32, Type::S32, Type::B32});
    d.compute(OpKind::Arithmetic, lanewiseWithOp<packSaturated>, {Type::S32, Type::S32});
    d.addConstantSource(0);
}

Handler pickConversion(const Op& op) {
    if (ptx::isInteger(op.sourceType)) {
        if (ptx::isInteger(op.type))
            return op.modifiers.saturate
                       ? lanewiseWithOp<integerSaturated>
                       : fastest(&VectorHandlers::convertInteger, lanewiseWithOp<integerToInteger>);
        if (ptx::isHalf(op.type)) return lanewiseWithOp<integerToHalf>;
        if (op.type == Type::F32 && op.sourceType == Type::S32 && !op.modifiers.saturate &&
            !op.modifiers.relu && op.modifiers.rounding == Rounding::Nearest)
            return fastest(&VectorHandlers::signedToFloat, lanewiseWithOp<integerToFloat<float>>);
        return op.type == Type::F32 ? lanewiseWithOp<integerToFloat<float>>
                                    : lanewiseWithOp<integerToFloat<double>>;
    }
    if (ptx::isInteger(op.type)) return lanewiseWithOp<floatToInteger>;
    if (ptx::isHalf(op.type)) return lanewiseWithOp<floatToHalf>;
    const bool plain = op.mode == 0 && !op.modifiers.flushSubnormals && !op.modifiers.saturate;
    if (plain && op.type == Type::F32 && (op.sourceType == Type::F32 || op.sourceType == Type::Bf16))
        return lanewiseWithOp<moveIntoFloat>;
    return op.type == Type::F32 ? lanewiseWithOp<floatToFloat> : lanewiseWithOp<floatToDouble>;
}

/// TF32 is a float whose last 13 bits are 0. Op::mode is the rounding: ties away, ties to even, or towards
/// zero.
std::uint32_t floatToTf32(const Op& op, std::uint32_t bits) {
    constexpr std::uint32_t kept = 0xffff'e000;
    if (std::isnan(fromBits<float>(bits))) return (op.mode == 0 ? bits : 0x7fff'ffff) & kept;
    return (bits + (op.mode == 0 ? 0x1000 : op.mode == 1 ? 0xfff + (bits >> 13 & 1) : 0)) & kept;
}

void decodeConvert(Decoder& d) {
    if (d.take("tf32")) {
        d.op.mode = d.needOneOf({"rna", "rn", "rz"});
        d.op.type = d.op.sourceType = d.takeType();
        return d.compute(OpKind::Arithmetic, lanewiseWithOp<floatToTf32>, {Type::F32});
    }
    const Type to = d.op.type = d.takeType();
    const Type from = d.op.sourceType = d.takeType();
    if (to == Type::Pred || from == Type::Pred) d.refuse(say("its type is not supported"));
    d.takeModifiers();
    if (d.take("pack")) return decodePack(d);
    if (ptx::isHalf(to) && d.take("satfinite")) d.op.mode = StaysFinite;
    if (const auto whole = d.takeOneOf({"rni", "rzi", "rmi", "rpi"})) {
        d.op.mode = ToWholeNumber;
        d.op.modifiers.rounding = static_cast<Rounding>(*whole);
    }
    const bool copies = ptx::isInteger(to) && ptx::isInteger(from) && !d.op.modifiers.saturate;
    if (halvesIn(to) == 2)
        d.compute(OpKind::Arithmetic, lanewiseWithOp<floatsToPair>, {from, from});
    else
        d.compute(copies ? OpKind::Copy : OpKind::Arithmetic, pickConversion(d.op), {from});
    d.op.operations = 0;
}

constexpr OpcodeRow rows[] = {{"cvt", decodeConvert}};

}  // namespace
}  // namespace convert

OpcodeRows convertRows() {
    return convert::rows;
}

}  // namespace warpglass::emulator

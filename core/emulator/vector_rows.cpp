// Highway includes this file once for each instruction set, and picks one at run time.
#include "core/emulator/vector_rows.hpp"

#include <cstring>

#include "core/emulator/instructions/comparison.hpp"
#include "core/emulator/step.hpp"

// A vector here has at most four lanes, so wider instructions would gain nothing.
#define HWY_DISABLED_TARGETS (HWY_AVX3 | HWY_AVX3_DL | HWY_SSSE3)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/emulator/vector_rows.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/base/fused_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace warpglass::emulator::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::uint64_t, 4>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::uint32_t width = hn::MaxLanes(tag);

HWY_INLINE Vector all(std::uint64_t value) {
    return hn::Set(tag, value);
}

HWY_INLINE Vector piece(const Row& row, std::uint32_t lane) {
    return hn::LoadU(tag, row.data() + lane);
}

/// Sets the given lanes of `result` to valueAt(lane), a vector at a time.
template <class ValueAt>
HWY_INLINE void fillPieces(Row& result, LaneMask lanes, ValueAt valueAt) {
    if (lanes == allLanes) {
#pragma GCC unroll 8
        for (std::uint32_t lane = 0; lane < lanesPerWarp; lane += width)
            hn::StoreU(valueAt(lane), tag, result.data() + lane);
        return;
    }
    const Vector wanted = all(lanes.bits());
#pragma GCC unroll 8
    for (std::uint32_t lane = 0; lane < lanesPerWarp; lane += width)
        hn::StoreU(
            hn::IfThenElse(hn::TestBit(wanted, piece(laneBits, lane)), valueAt(lane), piece(result, lane)),
            tag, result.data() + lane);
}

LaneMask lanesWithLowBit(const Row& predicate) {
    Vector found = hn::Zero(tag);
#pragma GCC unroll 8
    for (std::uint32_t lane = 0; lane < lanesPerWarp; lane += width)
        found = hn::Or(
            found, hn::IfThenElseZero(hn::TestBit(piece(predicate, lane), all(1)), piece(laneBits, lane)));
    return LaneMask::fromBits(hn::GetLane(hn::SumOfLanes(tag, found)));
}

void fill(Row& result, LaneMask lanes, std::uint64_t value) {
    fillPieces(result, lanes, [value](std::uint32_t) HWY_ATTR { return all(value); });
}

void copy(Row& result, LaneMask lanes, const Row& source) {
    fillPieces(result, lanes, [&source](std::uint32_t lane) HWY_ATTR { return piece(source, lane); });
}

void addOne(std::array<std::uint32_t, lanesPerWarp>& counts, LaneMask lanes) {
    constexpr hn::CappedTag<std::uint32_t, 8> words;
    for (std::uint32_t lane = 0; lane < lanesPerWarp; lane += std::uint32_t{hn::MaxLanes(words)}) {
        const auto shifted = hn::Set(words, lanes.bits()) >> hn::Iota(words, lane);
        hn::StoreU(hn::Add(hn::LoadU(words, &counts[lane]), hn::And(shifted, hn::Set(words, 1))), words,
                   &counts[lane]);
    }
}

template <bool isWholeWarp>
bool hasShape(const Row& source, std::uint64_t mask, const AccessShape& shape) {
    const Vector wanted = all(shape.lanes.bits()),
                 first = all(source[isWholeWarp ? 0 : firstLane(shape.lanes)]);
    Vector differing = hn::Zero(tag);
#pragma GCC unroll 8
    for (std::uint32_t lane = 0; lane < lanesPerWarp; lane += width) {
        const Vector miss = hn::Xor(hn::Add(first, piece(shape.fromFirst, lane)), piece(source, lane));
        differing =
            hn::Or(differing,
                   isWholeWarp ? miss : hn::IfThenElseZero(hn::TestBit(wanted, piece(laneBits, lane)), miss));
    }
    return hn::AllTrue(tag, hn::Eq(hn::And(differing, all(mask)), hn::Zero(tag)));
}

void loadQuads(Row& result, const std::uint8_t* first, const AccessShape& shape) {
    constexpr hn::Rebind<std::uint32_t, Tag> words;
    const auto wordsAt = [&](std::uint32_t lane) {
        return first + static_cast<std::int64_t>(shape.fromFirst[lane]);
    };
    if (shape.quads == AccessShape::Quads::Consecutive)
        return fillPieces(result, allLanes, [&](std::uint32_t lane) HWY_ATTR {
            return hn::PromoteTo(tag,
                                 hn::LoadU(words, reinterpret_cast<const std::uint32_t*>(wordsAt(lane))));
        });
    fillPieces(result, allLanes, [&](std::uint32_t lane) HWY_ATTR {
        std::uint32_t word = 0;
        std::memcpy(&word, wordsAt(lane), sizeof word);
        return hn::PromoteTo(tag, hn::Set(words, word));
    });
}

void storeQuads(std::uint8_t* first, const Row& values, const AccessShape& shape) {
    constexpr hn::Rebind<std::uint32_t, Tag> words;
#pragma GCC unroll 8
    for (std::uint32_t lane = 0; lane < lanesPerWarp; lane += width)
        hn::StoreU(
            hn::TruncateTo(words, piece(values, lane)), words,
            reinterpret_cast<std::uint32_t*>(first + static_cast<std::int64_t>(shape.fromFirst[lane])));
}

#if HWY_TARGET == HWY_SCALAR
constexpr VectorHandlers handlers{};
#else
// A 32-bit value is the lower half of its lane. Both halves are computed, and the upper one is cleared.
constexpr hn::Repartition<std::int32_t, Tag> ints;
constexpr hn::Repartition<std::uint32_t, Tag> unsignedInts;
constexpr hn::Repartition<float, Tag> floats;
constexpr hn::Repartition<double, Tag> doubles;
constexpr hn::RebindToSigned<Tag> longs;

template <class Any>
HWY_INLINE Vector bitsOf(Any value) {
    return hn::BitCast(tag, value);
}

template <class Any>
HWY_INLINE Vector lowerHalf(Any value) {
    return hn::And(bitsOf(value), all(UINT32_MAX));
}

/// The same as `canonical` in float_rules.hpp.
template <class Floats>
HWY_INLINE Vector floatResult(Floats value) {
    return lowerHalf(hn::IfThenElse(hn::Eq(value, value), value, hn::BitCast(floats, all(0x7fffffff))));
}

/// The same as `preferringNan` in float_rules.hpp.
HWY_INLINE Vector preferringNan(Vector operand, Vector result) {
    const auto number = hn::BitCast(doubles, operand);
    return hn::IfThenElse(hn::RebindMask(tag, hn::Eq(number, number)), result,
                          hn::Or(operand, all(1ULL << 51)));
}

HWY_INLINE Vector extended(Vector bits, Extension extension) {
    return hn::Sub(hn::Xor(hn::And(bits, all(extension.mask)), all(extension.sign)), all(extension.sign));
}

/// Shifts, and gives zero where the amount is 64 or more.
template <class Shift>
HWY_INLINE Vector shifted(Vector value, Vector amount, Shift shift) {
    const auto isSmall = hn::Eq(hn::And(amount, all(UINT32_MAX & ~63U)), hn::Zero(tag));
    return hn::IfThenElseZero(isSmall, shift(value, hn::And(amount, all(63))));
}

/// Sets the result to function(a, b, c) of the sources. The compiler drops the loads that are not used.
template <class Function>
HWY_INLINE void compute(const Step& step, Function function) {
    const Row &a = step.source(0), &b = step.source(1), &c = step.source(2);
    fillPieces(step.result(), step.lanes, [&](std::uint32_t lane) HWY_ATTR {
        return function(piece(a, lane), piece(b, lane), piece(c, lane));
    });
}

/// `convert` turns a source into numbers that can be compared.
template <class Convert>
HWY_INLINE void compare(const Step& step, Convert convert) {
    const std::uint32_t mode = step.op->mode;
    // Each relation's outcome is kept as its difference from the outcome for unordered operands.
    const Vector otherwise = all((mode & Unordered) != 0);
    const auto flipFor = [&](Relation relation)
                             HWY_ATTR { return hn::Xor(all((mode & relation) != 0), otherwise); };
    const Vector less = flipFor(Less), equal = flipFor(Equal), greater = flipFor(Greater);
    compute(step, [&](Vector left, Vector right, Vector) HWY_ATTR {
        const auto a = convert(left), b = convert(right);
        const auto where = [](auto mask, Vector flip) HWY_ATTR {
            return hn::And(bitsOf(hn::VecFromMask(hn::DFromV<decltype(a)>(), mask)), flip);
        };
        return hn::Xor(otherwise, hn::Or(where(hn::Lt(a, b), less),
                                         hn::Or(where(hn::Eq(a, b), equal), where(hn::Lt(b, a), greater))));
    });
}

#define WARPGLASS_HANDLER(name, expression)                                                               \
    void name(Step& step) {                                                                               \
        compute(step, []([[maybe_unused]] Vector a, [[maybe_unused]] Vector b, [[maybe_unused]] Vector c) \
                          HWY_ATTR { return expression; });                                               \
    }

using hn::BitCast;
WARPGLASS_HANDLER(move, a)
WARPGLASS_HANDLER(select, hn::IfThenElse(hn::TestBit(c, all(1)), a, b))
WARPGLASS_HANDLER(bitAnd, hn::And(a, b))
WARPGLASS_HANDLER(bitOr, hn::Or(a, b))
WARPGLASS_HANDLER(bitXor, hn::Xor(a, b))
WARPGLASS_HANDLER(bitNot, hn::Not(a))
WARPGLASS_HANDLER(shiftLeft, shifted(a, b, [](Vector x, Vector n) HWY_ATTR { return x << n; }))
WARPGLASS_HANDLER(shiftRight64, shifted(a, b, [](Vector x, Vector n) HWY_ATTR { return x >> n; }))
WARPGLASS_HANDLER(shiftRight32, shifted(lowerHalf(a), b, [](Vector x, Vector n) HWY_ATTR { return x >> n; }))
WARPGLASS_HANDLER(shiftRightSigned32,
                  lowerHalf(BitCast(ints, a) >>
                            BitCast(ints, hn::Min(BitCast(unsignedInts, b), hn::Set(unsignedInts, 31)))))
WARPGLASS_HANDLER(add, hn::Add(a, b))
WARPGLASS_HANDLER(subtract, hn::Sub(a, b))
WARPGLASS_HANDLER(multiplyWhole32,
                  hn::Add(hn::MulEven(BitCast(unsignedInts, a), BitCast(unsignedInts, b)), c))
WARPGLASS_HANDLER(multiplyWholeSigned32, hn::Add(bitsOf(hn::MulEven(BitCast(ints, a), BitCast(ints, b))), c))
WARPGLASS_HANDLER(multiplyLow32,
                  lowerHalf(hn::Add(hn::MulEven(BitCast(unsignedInts, a), BitCast(unsignedInts, b)), c)))
WARPGLASS_HANDLER(multiplyLow64, hn::Add(hn::Mul(a, b), c))
WARPGLASS_HANDLER(leastSigned32, lowerHalf(hn::Min(BitCast(ints, a), BitCast(ints, b))))
WARPGLASS_HANDLER(greatestSigned32, lowerHalf(hn::Max(BitCast(ints, a), BitCast(ints, b))))
WARPGLASS_HANDLER(signedToFloat, lowerHalf(hn::ConvertTo(floats, BitCast(ints, a))))
WARPGLASS_HANDLER(sharedToGeneric, hn::Add(lowerHalf(a), all(sharedWindow.base)))
WARPGLASS_HANDLER(addFloats, floatResult(hn::Add(BitCast(floats, a), BitCast(floats, b))))
WARPGLASS_HANDLER(subtractFloats, floatResult(hn::Sub(BitCast(floats, a), BitCast(floats, b))))
WARPGLASS_HANDLER(multiplyFloats, floatResult(hn::Mul(BitCast(floats, a), BitCast(floats, b))))
WARPGLASS_HANDLER(divideFloats, floatResult(hn::Div(BitCast(floats, a), BitCast(floats, b))))
WARPGLASS_HANDLER(addDoubles, preferringNan(b, bitsOf(hn::Add(BitCast(doubles, a), BitCast(doubles, b)))))
WARPGLASS_HANDLER(subtractDoubles,
                  preferringNan(b, bitsOf(hn::Sub(BitCast(doubles, a), BitCast(doubles, b)))))
WARPGLASS_HANDLER(multiplyDoubles,
                  preferringNan(b, bitsOf(hn::Mul(BitCast(doubles, a), BitCast(doubles, b)))))
#if HWY_NATIVE_FMA  // Elsewhere MulAdd rounds twice, which gives other bits.
WARPGLASS_HANDLER(multiplyAddFloats,
                  floatResult(hn::MulAdd(BitCast(floats, a), BitCast(floats, b), BitCast(floats, c))))
WARPGLASS_HANDLER(multiplyAddDoubles,
                  preferringNan(b,
                                preferringNan(c, bitsOf(hn::MulAdd(BitCast(doubles, a), BitCast(doubles, b),
                                                                   BitCast(doubles, c))))))
#else
constexpr hn::Rebind<float, Tag> packedFloats;
constexpr hn::Rebind<std::uint32_t, Tag> packedWords;

HWY_INLINE Vector multiplyAddLowerHalves(Vector a, Vector b, Vector c) {
    const auto packed = [](Vector bits)
                            HWY_ATTR { return BitCast(packedFloats, hn::TruncateTo(packedWords, bits)); };
    const auto sum = fused::HWY_NAMESPACE::multiplyAdd(packedFloats, packed(a), packed(b), packed(c));
    return hn::PromoteTo(tag, BitCast(packedWords, sum));
}

WARPGLASS_HANDLER(multiplyAddFloats, floatResult(BitCast(floats, multiplyAddLowerHalves(a, b, c))))
constexpr Handler multiplyAddDoubles = nullptr;
#endif
#undef WARPGLASS_HANDLER

void convertInteger(Step& step) {
    const Extension from = step.op->sourceExtension, to = step.op->extension;
    compute(step, [from, to](Vector a, Vector, Vector) HWY_ATTR { return extended(extended(a, from), to); });
}

void compareIntegers(Step& step) {
    const Extension extension = step.op->sourceExtension;
    // Flipping the top bit puts unsigned numbers in signed order.
    const std::uint64_t flip = extension.sign == 0 ? 1ULL << 63 : 0;
    compare(step, [=](Vector bits)
                      HWY_ATTR { return BitCast(longs, hn::Xor(extended(bits, extension), all(flip))); });
}

void compareSigned32(Step& step) {
    compare(step, [](Vector bits) HWY_ATTR { return BitCast(ints, bits); });
}

void compareFloats(Step& step) {
    compare(step, [](Vector bits) HWY_ATTR { return BitCast(floats, bits); });
}

constexpr VectorHandlers handlers{.copy = move,
                                  .select = select,
                                  .bitAnd = bitAnd,
                                  .bitOr = bitOr,
                                  .bitXor = bitXor,
                                  .bitNot = bitNot,
                                  .shiftLeft = shiftLeft,
                                  .shiftRight32 = shiftRight32,
                                  .shiftRightSigned32 = shiftRightSigned32,
                                  .shiftRight64 = shiftRight64,
                                  .add = add,
                                  .subtract = subtract,
                                  .multiplyLow32 = multiplyLow32,
                                  .multiplyLow64 = multiplyLow64,
                                  .multiplyWhole32 = multiplyWhole32,
                                  .multiplyWholeSigned32 = multiplyWholeSigned32,
                                  .leastSigned32 = leastSigned32,
                                  .greatestSigned32 = greatestSigned32,
                                  .convertInteger = convertInteger,
                                  .signedToFloat = signedToFloat,
                                  .sharedToGeneric = sharedToGeneric,
                                  .compareIntegers = compareIntegers,
                                  .compareSigned32 = compareSigned32,
                                  .compareFloats = compareFloats,
                                  .addFloats = addFloats,
                                  .subtractFloats = subtractFloats,
                                  .multiplyFloats = multiplyFloats,
                                  .divideFloats = divideFloats,
                                  .multiplyAddFloats = multiplyAddFloats,
                                  .addDoubles = addDoubles,
                                  .subtractDoubles = subtractDoubles,
                                  .multiplyDoubles = multiplyDoubles,
                                  .multiplyAddDoubles = multiplyAddDoubles};
#endif

const VectorRows* rowsOfTarget() {
    static constexpr VectorRows rows{handlers,  lanesWithLowBit, fill,
                                     copy,      addOne,          {hasShape<false>, hasShape<true>},
                                     loadQuads, storeQuads};
    return &rows;
}

}  // namespace warpglass::emulator::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpglass::emulator {

HWY_EXPORT(rowsOfTarget);

const VectorRows& vectorRows() {
    return *HWY_DYNAMIC_DISPATCH(rowsOfTarget)();
}

}  // namespace warpglass::emulator
#endif

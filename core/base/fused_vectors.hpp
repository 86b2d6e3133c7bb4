// a * b + c with one rounding, for vectors of floats, also where the processor has no such instruction, as in
// WebAssembly. Like Highway's own headers, it is included once for each instruction set.
#if defined(WARPGLASS_FUSED_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef WARPGLASS_FUSED_VECTORS
#undef WARPGLASS_FUSED_VECTORS
#else
#define WARPGLASS_FUSED_VECTORS
#endif

#include <array>
#include <cmath>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace warpglass::fused::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_NATIVE_FMA
using Floats = hn::ScalableTag<float>;
#else
/// As many as a vector has doubles.
using Floats = hn::Rebind<float, hn::ScalableTag<double> >;
#endif

template <class Tag>
HWY_INLINE hn::Vec<Tag> multiplyAdd([[maybe_unused]] Tag floats, hn::Vec<Tag> a, hn::Vec<Tag> b,
                                    hn::Vec<Tag> c) {
#if HWY_NATIVE_FMA
    return hn::MulAdd(a, b, c);
#elif HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128
    // Without vectors, Highway would turn a sum that overflows into the largest float.
    std::array<std::array<float, hn::MaxLanes(Tag())>, 3> lanes;
    hn::StoreU(a, floats, lanes[0].data());
    hn::StoreU(b, floats, lanes[1].data());
    hn::StoreU(c, floats, lanes[2].data());
    for (std::size_t i = 0; i < lanes[0].size(); ++i)
        lanes[0][i] = std::fma(lanes[0][i], lanes[1][i], lanes[2][i]);
    return hn::LoadU(floats, lanes[0].data());
#else
    // In doubles the product is exact. A sum that is not gets an odd last bit, and then rounds to the float
    // that the exact sum would.
    const hn::Rebind<double, Tag> doubles;
    const hn::Rebind<std::uint64_t, Tag> words;
    const auto product = hn::Mul(hn::PromoteTo(doubles, a), hn::PromoteTo(doubles, b));
    const auto term = hn::PromoteTo(doubles, c), sum = hn::Add(product, term);
    // Rounding twice can go wrong only if the sum lies halfway between two floats, and then it ends in zeros.
    const auto ending = hn::And(hn::BitCast(words, sum), hn::Set(words, 0x0fff'ffff));
    if (hn::AllFalse(words, hn::Eq(ending, hn::Zero(words)))) return hn::DemoteTo(floats, sum);
    const auto fromTerm = hn::Sub(sum, product);
    const auto lost = hn::Add(hn::Sub(product, hn::Sub(sum, fromTerm)), hn::Sub(term, fromTerm));
    const auto ifInexact = hn::ShiftRight<63>(
        hn::BitCast(words, hn::VecFromMask(doubles, hn::Gt(hn::Abs(lost), hn::Zero(doubles)))));
    const auto ifTooLarge = hn::And(ifInexact, hn::ShiftRight<63>(hn::BitCast(words, hn::Xor(sum, lost))));
    const auto odd = hn::Or(hn::Sub(hn::BitCast(words, sum), ifTooLarge), ifInexact);
    return hn::DemoteTo(floats, hn::BitCast(doubles, odd));
#endif
}

}  // namespace warpglass::fused::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// Highway includes this file once for each instruction set, and picks one at run time.
#include "core/heat/simd_row.hpp"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/heat/simd_row.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/base/fused_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace warpglass::heat::HWY_NAMESPACE {

void stepRow(const float* up, const float* mid, const float* down, float* out, int count, float rate) {
    const float keep = 1 - 4 * rate;
    int i = 0;
    namespace hn = hwy::HWY_NAMESPACE;
    const fused::HWY_NAMESPACE::Floats tag;
    const auto lanes = static_cast<int>(hn::Lanes(tag));
    const auto rates = hn::Set(tag, rate), keeps = hn::Set(tag, keep);
#pragma GCC unroll 4
    for (; i + lanes <= count; i += lanes) {
        const auto across = hn::Add(hn::LoadU(tag, mid + i - 1), hn::LoadU(tag, mid + i + 1));
        const auto along = hn::Add(hn::LoadU(tag, up + i), hn::LoadU(tag, down + i));
        const auto kept = hn::Mul(keeps, hn::LoadU(tag, mid + i));
        hn::StoreU(fused::HWY_NAMESPACE::multiplyAdd(tag, rates, hn::Add(across, along), kept), tag, out + i);
    }
    for (; i < count; ++i)
        out[i] = std::fma(rate, (mid[i - 1] + mid[i + 1]) + (up[i] + down[i]), keep * mid[i]);
}

RowStep rowStep() {
    return stepRow;
}

const char* targetName() {
    return hwy::TargetName(HWY_TARGET);
}

}  // namespace warpglass::heat::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpglass::heat {

HWY_EXPORT(rowStep);
HWY_EXPORT(targetName);

RowStep bestRowStep() {
    return HWY_DYNAMIC_DISPATCH(rowStep)();
}

const char* simdName() {
    return HWY_DYNAMIC_DISPATCH(targetName)();
}

}  // namespace warpglass::heat
#endif

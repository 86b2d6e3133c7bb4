// Highway includes this file once for each instruction set. SSE4 is the one that has no fused instruction.
#include <bit>
#include <cmath>
#include <random>

#include <gmock/gmock.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/core/base/fused_vectors_test.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/base/fused_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace warpglass::fused::HWY_NAMESPACE {

float inAVector(float a, float b, float c) {
    const Floats tag;
    return hn::GetLane(multiplyAdd(tag, hn::Set(tag, a), hn::Set(tag, b), hn::Set(tag, c)));
}

}  // namespace warpglass::fused::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace warpglass::fused {

HWY_EXPORT(inAVector);

TEST(FusedVectors, RoundOnceInEveryInstructionSet) {
    // These products are just under half a unit of c, by less than a double beside c can hold.
    std::vector<std::array<float, 3>> cases;
    for (const float a : {0x1.000002p0F, -0x1.000002p0F})
        for (const float c : {0x1.000002p24F, 0x1.000004p24F, -0x1.000002p24F})
            cases.push_back({a, 0x1.fffffcp-1F, c});
    std::mt19937 random(1);
    const auto any = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); };
    for (int round = 0; round < 20'000; ++round) {
        const float a = any(), b = any();
        cases.push_back({a, b, round % 2 == 0 ? any() : -a * b});
    }
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (const auto& [a, b, c] : cases) {
            const float found = HWY_DYNAMIC_DISPATCH(inAVector)(a, b, c), expected = std::fma(a, b, c);
            ASSERT_TRUE(found == expected || (std::isnan(found) && std::isnan(expected)))
                << hwy::TargetName(target) << ": " << a << " * " << b << " + " << c;
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

}  // namespace warpglass::fused
#endif

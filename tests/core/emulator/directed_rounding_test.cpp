// The processor's own rounding modes are the oracle.
#include "core/emulator/instructions/directed_rounding.hpp"

#include <cfenv>
#include <random>

#include <gmock/gmock.h>

namespace warpglass::emulator {
namespace {

/// Edge cases, numbers with few bits, whose sums tie and cancel, and any bits at all.
template <class T>
T awkwardNumber(std::mt19937_64& random) {
    using Limits = std::numeric_limits<T>;
    const T sign = random() % 2 == 0 ? 1 : -1;
    const std::array edges{
        T{0}, T{1}, Limits::min(), Limits::denorm_min(), Limits::max(), Limits::infinity()};
    switch (random() % 3) {
        case 0: return sign * edges[random() % edges.size()];
        case 1: return sign * std::ldexp(static_cast<T>(random() % 8), static_cast<int>(random() % 128) - 64);
        default:
            return std::bit_cast<T>(
                static_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(random()));
    }
}

template <class T>
void expectTheProcessorsRounding() {
    std::mt19937_64 random(1);
    for (int round = 0; round < 20'000; ++round) {
        const volatile T a = awkwardNumber<T>(random), b = awkwardNumber<T>(random),
                         c = awkwardNumber<T>(random);
        const volatile auto wide = awkwardNumber<double>(random);
        const volatile auto whole = static_cast<std::int64_t>(random()) >> random() % 64;
        for (const auto& [rounding, mode] : {std::pair(Rounding::TowardZero, FE_TOWARDZERO),
                                             {Rounding::Down, FE_DOWNWARD},
                                             {Rounding::Up, FE_UPWARD}}) {
            std::fesetround(mode);
            const std::array<T, 7> expected{a + c,
                                            std::fma(a, b, c),
                                            a * b,
                                            a / b,
                                            std::sqrt(a),
                                            static_cast<T>(wide),
                                            static_cast<T>(whole)};
            std::fesetround(FE_TONEAREST);
            const std::array found{roundedProductSum<T>(a + c, rounding, a, 1, c),
                                   roundedProductSum<T>(std::fma(a, b, c), rounding, a, b, c),
                                   roundedProduct<T>(a * b, rounding, a, b),
                                   roundedQuotient<T>(a / b, rounding, a, b),
                                   roundedRoot<T>(std::sqrt(a), rounding, a),
                                   roundedConversion<T, double>(wide, rounding),
                                   roundedConversion<T, std::int64_t>(whole, rounding)};
            for (std::size_t i = 0; i < found.size(); ++i)
                ASSERT_TRUE(std::isnan(expected[i]) ? std::isnan(found[i])
                                                    : found[i] == expected[i] &&
                                                          std::signbit(found[i]) == std::signbit(expected[i]))
                    << "operation " << i << ", mode " << mode << ": " << a << ' ' << b << ' ' << c;
        }
    }
}

TEST(DirectedRounding, AgreesWithTheProcessorForFloats) {
    expectTheProcessorsRounding<float>();
}

TEST(DirectedRounding, AgreesWithTheProcessorForDoubles) {
    expectTheProcessorsRounding<double>();
}

}  // namespace
}  // namespace warpglass::emulator

// What the experiments run. Every case is checked against the CPU before it is measured.
#pragma once

#include "core/measure/rig.hpp"

namespace warpglass::measure {

using Workload = void (*)(Rig&);

/// Null for an unknown id, and for the experiments that only a GPU can run.
Workload findWorkload(std::string_view id);

// The names of series that are looked up in a recording.
inline constexpr std::string_view unsynchronisedClock = "CPU clock, no sync";
inline constexpr std::string_view synchronisedClock = "CPU clock, with sync";
inline constexpr std::string_view eventClock = "CUDA events";
inline constexpr std::string_view cpuSeries = "one CPU core";
inline constexpr std::string_view withCopies = ", with copies";

inline constexpr std::uint32_t usualBlock = 256;

constexpr Dim3 gridFor(int elements, std::uint32_t block = usualBlock) {
    return {(static_cast<std::uint32_t>(elements) + block - 1) / block};
}

/// Whole numbers below `limit` in no order. Sums and products of them are exact, so results can be compared
/// bit for bit.
template <class T>
std::vector<T> smallNumbers(std::size_t count, std::uint32_t limit, std::uint32_t seed) {
    std::vector<T> values(count);
    for (T& value : values) {
        seed = seed * 1664525 + 1013904223;
        value = static_cast<T>((seed >> 16) * limit >> 16);
    }
    return values;
}

/// y = 2x + y on n floats.
class SaxpyProblem {
public:
    SaxpyProblem(Rig& rig, int n);

    KernelCall call(std::uint32_t block = usualBlock) const;
    KernelCall stridedCall(std::uint32_t blocks) const;
    Case describe(std::string series, double x) const;
    /// Runs `call` once on fresh data.
    void check(const KernelCall& call);
    void checkAndMeasure(double x, const KernelCall& call);

private:
    Rig& rig_;
    int n_;
    std::vector<float> x_, y_, result_;
    Array<float> deviceX_, deviceY_;
};

void raceVectorAdd(Rig& rig);
void raceSaxpy(Rig& rig);
void racePi(Rig& rig);
void raceMatmul(Rig& rig);
void raceReduction(Rig& rig);
void raceScan(Rig& rig);
void raceHistogram(Rig& rig);

}  // namespace warpglass::measure

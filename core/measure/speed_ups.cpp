// The workloads in which the GPU races a plain loop on one CPU core.
#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "core/measure/workloads.hpp"

namespace warpglass::measure {
namespace {

using Calls = std::vector<KernelCall>;

/// One problem at one size.
struct Race {
    Case size;
    std::function<void()> onCpu;
    std::function<void()> upload;  ///< Also clears what the kernels add to.
    std::vector<std::pair<std::string, Calls>> variants;
};

/// Each variant must leave in `out` what the CPU leaves in `expected`.
template <class T>
void run(Rig& rig, const Race& race, Array<T> out, const std::vector<T>& expected) {
    const auto named = [&race](std::string series) {
        return Case{std::move(series), race.size.x, race.size.bytes, race.size.operations};
    };
    std::vector<T> result(expected.size());
    rig.measureOnHost(named(std::string(cpuSeries)), race.onCpu);
    for (const auto& variant : race.variants) {
        const Calls& calls = variant.second;
        if (!rig.offers(calls.front().kernel)) continue;
        rig.clear(out);  // Or it could pass on the answer of the one before.
        rig.measureOnHost(named(variant.first + std::string(withCopies)), [&] {
            race.upload();
            for (const KernelCall& call : calls) rig.launch(call);
            rig.fetch(result.data(), out);
        });
        rig.expect(calls.front().kernel, result, [&](std::size_t i) { return expected[i]; });
        rig.measure(named(variant.first), calls);
    }
    rig.releaseAll();
}

std::vector<int> sizesFor(const Rig& rig) {
    if (rig.isEmulated()) return {1 << 14};
    return {1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24};
}

/// A grid in which each thread has 16 elements or more, and which still fills any GPU.
Dim3 loopingGridFor(int n) {
    return {std::min(gridFor(n, 16 * usualBlock).x, 1024U)};
}

void multiplyOnCpu(int n, const float* a, const float* b, float* c) {
    std::fill_n(c, n * n, 0.0F);
    // With k outside the columns, every array is read in order, as anyone would write it for a CPU.
    for (int row = 0; row < n; ++row)
        for (int k = 0; k < n; ++k) {
            const float factor = a[row * n + k];
            for (int column = 0; column < n; ++column) c[row * n + column] += factor * b[k * n + column];
        }
}

double piOnCpu(int n) {
    const double width = 1.0 / n;
    double sum = 0;
    for (int i = 0; i < n; ++i) {
        const double x = (i + 0.5) * width;
        sum += 4.0 / (1.0 + x * x);
    }
    return sum * width;
}

Calls scanCalls(Rig& rig, int n, Array<unsigned> in, Array<unsigned> out) {
    const Dim3 grid = gridFor(n);
    const auto totals = rig.allocate<unsigned>(grid.x);
    Calls calls{{"scanBlocks", grid, {usualBlock}, n, in, out, totals}};
    if (grid.x == 1) return calls;
    const Calls above = scanCalls(rig, static_cast<int>(grid.x), totals, totals);
    calls.insert(calls.end(), above.begin(), above.end());
    calls.emplace_back("addTotals", grid, Dim3{usualBlock}, n, out, totals);
    return calls;
}

/// Vector addition and saxpy differ in the factor, and in whether the result replaces y.
template <int factor>
void raceScaledSum(Rig& rig) {
    for (const int n : sizesFor(rig)) {
        const auto x = smallNumbers<float>(n, 1000, 1), y = smallNumbers<float>(n, 1000, 2);
        std::vector<float> expected(n);
        const auto deviceX = rig.allocate<float>(n), deviceY = rig.allocate<float>(n);
        const auto out = factor == 1 ? rig.allocate<float>(n) : deviceY;
        Race race{{"", 1.0 * n, 12.0 * n, 1.0 * factor * n}};
        race.onCpu = [&] {
            std::ranges::transform(x, y, expected.begin(), [](float a, float b) { return factor * a + b; });
        };
        race.upload = [&] {
            rig.write(deviceX, x.data());
            rig.write(deviceY, y.data());
        };
        race.variants = {
            {"kernel",
             {factor == 1 ? KernelCall("vectorAdd", gridFor(n), {usualBlock}, n, deviceX, deviceY, out)
                          : KernelCall("saxpy", gridFor(n), {usualBlock}, n, float{factor}, deviceX, out)}}};
        run(rig, race, out, expected);
    }
}

}  // namespace

void raceVectorAdd(Rig& rig) {
    raceScaledSum<1>(rig);
}

void raceSaxpy(Rig& rig) {
    raceScaledSum<2>(rig);
}

void racePi(Rig& rig) {
    const std::uint32_t mostBlocks = rig.isEmulated() ? 16 : 256;
    for (const int n : sizesFor(rig)) {
        double expected = 0;
        rig.measureOnHost({std::string(cpuSeries), 1.0 * n}, [&] { expected = piOnCpu(n); });
        for (const auto& [blocks, threads] : {std::pair{1U, 32U}, {4U, 64U}, {mostBlocks, 256U}}) {
            std::vector<double> shares(std::size_t{blocks} * threads);
            const auto out = rig.allocate<double>(shares.size());
            const KernelCall call("piShares", {blocks}, {threads}, static_cast<long long>(n), out);
            const std::string name = fmt::format("<<<{}, {}>>>", blocks, threads);
            double pi = 0;
            rig.measureOnHost({name + std::string(withCopies), 1.0 * n}, [&] {
                rig.launch(call);
                rig.fetch(shares.data(), out);
                pi = std::accumulate(shares.begin(), shares.end(), 0.0);
            });
            // The order of the additions differs. One lost interval would be an error of 1e-7 or more.
            if (!(std::abs(pi - expected) < 1e-10)) rig.noteWrongValue(call.kernel, 0, pi, expected);
            rig.measure({name, 1.0 * n}, {call});
        }
        rig.releaseAll();
    }
}

void raceMatmul(Rig& rig) {
    constexpr std::uint32_t tile = 16;
    for (int n = 32; n <= (rig.isEmulated() ? 32 : 1024); n *= 2) {
        const int entries = n * n;
        const auto a = smallNumbers<float>(entries, 16, 1), b = smallNumbers<float>(entries, 16, 2);
        std::vector<float> expected(entries);
        const auto deviceA = rig.allocate<float>(entries), deviceB = rig.allocate<float>(entries);
        const auto out = rig.allocate<float>(entries);
        const auto call = [&](std::string_view kernel) {
            return Calls{{kernel, {n / tile, n / tile}, {tile, tile}, n, deviceA, deviceB, out}};
        };
        Race race{{"", 1.0 * n, 12.0 * entries, 2.0 * entries * n}};
        race.onCpu = [&] { multiplyOnCpu(n, a.data(), b.data(), expected.data()); };
        race.upload = [&] {
            rig.write(deviceA, a.data());
            rig.write(deviceB, b.data());
        };
        race.variants = {
            {"naive", call("matmulNaive")}, {"tiled", call("matmulTiled")}, {"cuBLAS", call(cublasKernel)}};
        run(rig, race, out, expected);
    }
}

void raceReduction(Rig& rig) {
    for (const int n : sizesFor(rig)) {
        const auto values = smallNumbers<unsigned>(n, 100, 1);
        std::vector<unsigned> expected(1);
        const auto in = rig.allocate<unsigned>(n), total = rig.allocate<unsigned>(1);
        Race race{{"", 1.0 * n, 4.0 * n}};
        race.onCpu = [&] { expected[0] = std::accumulate(values.begin(), values.end(), 0U); };
        race.upload = [&] {
            rig.write(in, values.data());
            rig.clear(total);
        };
        race.variants = {
            {"tree", {{"sumTree", gridFor(n), {usualBlock}, n, in, total}}},
            {"loop and shuffles", {{"sumShuffles", loopingGridFor(n), {usualBlock}, n, in, total}}}};
        run(rig, race, total, expected);
    }
}

void raceScan(Rig& rig) {
    for (const int n : sizesFor(rig)) {
        const auto values = smallNumbers<unsigned>(n, 100, 1);
        std::vector<unsigned> expected(n);
        const auto in = rig.allocate<unsigned>(n), out = rig.allocate<unsigned>(n);
        Race race{{"", 1.0 * n, 8.0 * n}};
        race.onCpu = [&] { std::partial_sum(values.begin(), values.end(), expected.begin()); };
        race.upload = [&] { rig.write(in, values.data()); };
        race.variants = {{"kernels", scanCalls(rig, n, in, out)}};
        run(rig, race, out, expected);
    }
}

void raceHistogram(Rig& rig) {
    for (const int n : sizesFor(rig)) {
        std::vector<unsigned> expected(256);
        const auto values = smallNumbers<std::uint8_t>(n, 256, 1);
        const auto in = rig.allocate<std::uint8_t>(n);
        const auto bins = rig.allocate<unsigned>(expected.size());
        Race race{{"", 1.0 * n, 1.0 * n}};
        race.onCpu = [&] {
            std::ranges::fill(expected, 0U);
            for (const std::uint8_t value : values) ++expected[value];
        };
        race.upload = [&] {
            rig.write(in, values.data());
            rig.clear(bins);
        };
        race.variants = {{"global bins", {{"countGlobal", gridFor(n), {usualBlock}, n, in, bins}}},
                         {"shared bins", {{"countShared", loopingGridFor(n), {usualBlock}, n, in, bins}}}};
        run(rig, race, bins, expected);
    }
}

}  // namespace warpglass::measure

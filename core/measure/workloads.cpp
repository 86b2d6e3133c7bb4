#include "core/measure/workloads.hpp"

#include <array>
#include <cmath>

namespace warpglass::measure {
namespace {

constexpr float saxpyFactor = 2;

/// On a GPU, far more floats than any L2 cache holds. The emulator's divides by every block size.
int sweepSize(const Rig& rig) {
    return rig.isEmulated() ? 15 << 10 : 1 << 25;
}

void sweepBlockSize(Rig& rig) {
    SaxpyProblem saxpy(rig, sweepSize(rig));
    for (const std::uint32_t block : {8, 16, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024})
        saxpy.checkAndMeasure(block, saxpy.call(block));
}

void sweepGridSize(Rig& rig) {
    const int n = rig.isEmulated() ? 1 << 14 : sweepSize(rig);
    SaxpyProblem saxpy(rig, n);
    for (std::uint32_t blocks = 1; blocks <= gridFor(n).x; blocks *= 2)
        saxpy.checkAndMeasure(blocks, saxpy.stridedCall(blocks));
}

void sweepProblemSize(Rig& rig) {
    for (int n = 1 << 14; n <= (rig.isEmulated() ? 1 << 14 : 1 << 26); n *= 2) {
        SaxpyProblem saxpy(rig, n);
        saxpy.checkAndMeasure(n, saxpy.call());
        rig.releaseAll();
    }
}

/// Adds one to every stride-th of `size` floats, from `offset` on.
void touch(Rig& rig, Array<float> array, std::vector<float>& result, int stride, int offset, double x) {
    const int size = static_cast<int>(result.size()) - static_cast<int>(lanesPerWarp);
    const int n = size / stride / static_cast<int>(lanesPerWarp) * static_cast<int>(lanesPerWarp);
    const KernelCall call("addOne", gridFor(n), {usualBlock}, n, array, stride, offset);
    rig.clear(array);
    rig.launch(call);
    rig.fetch(result.data(), array);
    for (int i = 0; i < n; ++i) result[offset + i * stride] -= 1;
    rig.expect("addOne, less what it should add", result, [](std::size_t) { return 0.0F; });
    rig.measure({"addOne", x, 8.0 * n, 1.0 * n}, {call});
}

void sweepStride(Rig& rig) {
    std::vector<float> result(2 * sweepSize(rig) + lanesPerWarp);
    const auto array = rig.allocate<float>(result.size());
    for (const int stride : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32}) touch(rig, array, result, stride, 0, stride);
}

void sweepOffset(Rig& rig) {
    std::vector<float> result(sweepSize(rig) + lanesPerWarp);
    const auto array = rig.allocate<float>(result.size());
    for (int offset = 0; offset <= 32; ++offset) touch(rig, array, result, 1, offset, offset);
}

void sweepBanks(Rig& rig) {
    const int threads = rig.isEmulated() ? 1 << 8 : 1 << 19;
    const int rounds = rig.isEmulated() ? 4 : 1024;
    std::vector<float> result(threads);
    const auto out = rig.allocate<float>(threads);
    for (int stride = 0; stride <= 33; ++stride) {
        const KernelCall call("readShared", gridFor(threads), {usualBlock}, out, stride, rounds);
        rig.launch(call);
        rig.fetch(result.data(), out);
        rig.expect(call.kernel, result,
                   [&](std::size_t i) { return static_cast<float>(i % lanesPerWarp * stride * rounds); });
        rig.measure({"readShared", 1.0 * stride, 4.0 * threads * rounds, 1.0 * threads * rounds}, {call});
    }
}

void sweepIntensity(Rig& rig) {
    const int n = rig.isEmulated() ? 1 << 9 : sweepSize(rig);
    std::array<float, 16> expected{};
    const auto input = smallNumbers<float>(n, expected.size(), 1);
    std::vector<float> result(n);
    const auto in = rig.upload(input), out = rig.allocate<float>(n);
    for (int rounds = 1; rounds <= 4096; rounds *= 2) {
        for (std::size_t start = 0; start < expected.size(); ++start) {
            expected[start] = static_cast<float>(start);
            for (int round = 0; round < rounds; ++round)
                expected[start] = std::fma(expected[start], 1.001F, 0.5F);
        }
        const KernelCall call("multiplyAdd", gridFor(n), {usualBlock}, n, in, out, rounds);
        rig.launch(call);
        rig.fetch(result.data(), out);
        rig.expect(call.kernel, result, [&](std::size_t i) { return expected[static_cast<int>(input[i])]; });
        rig.measure({"multiplyAdd", 1.0 * rounds, 8.0 * n, 2.0 * n * rounds}, {call});
    }
    SaxpyProblem saxpy(rig, n);
    saxpy.checkAndMeasure(1, saxpy.call());
}

}  // namespace

SaxpyProblem::SaxpyProblem(Rig& rig, int n)
    : rig_(rig),
      n_(n),
      x_(smallNumbers<float>(n, 1000, 1)),
      y_(smallNumbers<float>(n, 1000, 2)),
      result_(n),
      deviceX_(rig.upload(x_)),
      deviceY_(rig.upload(y_)) {}

KernelCall SaxpyProblem::call(std::uint32_t block) const {
    return {"saxpy", gridFor(n_, block), {block}, n_, saxpyFactor, deviceX_, deviceY_};
}

KernelCall SaxpyProblem::stridedCall(std::uint32_t blocks) const {
    return {"saxpyStrided", {blocks}, {usualBlock}, n_, saxpyFactor, deviceX_, deviceY_};
}

Case SaxpyProblem::describe(std::string series, double x) const {
    return {std::move(series), x, 12.0 * n_, 2.0 * n_};
}

void SaxpyProblem::check(const KernelCall& call) {
    rig_.write(deviceY_, y_.data());
    rig_.launch(call);
    rig_.fetch(result_.data(), deviceY_);
    rig_.expect(call.kernel, result_, [this](std::size_t i) { return saxpyFactor * x_[i] + y_[i]; });
}

void SaxpyProblem::checkAndMeasure(double x, const KernelCall& call) {
    check(call);
    rig_.measure(describe("saxpy", x), {call});
}

Workload findWorkload(std::string_view id) {
    constexpr std::pair<std::string_view, Workload> workloads[] = {{"block-size", sweepBlockSize},
                                                                   {"grid-size", sweepGridSize},
                                                                   {"bandwidth", sweepProblemSize},
                                                                   {"stride", sweepStride},
                                                                   {"offset", sweepOffset},
                                                                   {"banks", sweepBanks},
                                                                   {"roofline", sweepIntensity},
                                                                   {"vector-add", raceVectorAdd},
                                                                   {"saxpy", raceSaxpy},
                                                                   {"pi", racePi},
                                                                   {"matmul", raceMatmul},
                                                                   {"reduction", raceReduction},
                                                                   {"scan", raceScan},
                                                                   {"histogram", raceHistogram}};
    for (const auto& [name, workload] : workloads)
        if (name == id) return workload;
    return nullptr;
}

}  // namespace warpglass::measure

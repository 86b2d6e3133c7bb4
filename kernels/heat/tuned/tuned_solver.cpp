#include "kernels/heat/tuned/tuned_solver.hpp"

#include <algorithm>
#include <limits>

#include "core/base/say.hpp"
#include "kernels/device/detection.hpp"
#include "kernels/heat/gpu_solver.hpp"
#include "kernels/heat/tuned/passes.hpp"

namespace warpglass::heat {
namespace {

class TunedSolver final : public GpuSolver {
public:
    explicit TunedSolver(float rate) : GpuSolver({.method = Method::Tuned, .rate = rate}) {}

    Result<void> start(const Plate& plate, const DeviceProfile& device,
                       const std::optional<TunedShape>& shape) {
        if (auto loaded = load(plate); !loaded) return loaded;
        const std::size_t perRow = plate_.pitch / 4, count = perRow * ((plate.size + 3 + 2 * marginRows) / 4);
        auto squares = gpu::allocateOnDevice<std::uint16_t>(count);
        if (!squares) return fail(squares.error());
        squareMemory_ = std::move(*squares);
        heldSquares_ = squareMemory_.get() + perRow * (marginRows / 4);
        cudaMemsetAsync(squareMemory_.get(), 0, count * sizeof(std::uint16_t), stream());
        if (auto packed = packRows(0, plate.size); !packed) return packed;

        if (!shape) return chooseShape(static_cast<int>(device.smCount));
        shape_ = *shape;
        return {};
    }

    Result<void> advance(std::uint64_t count) override {
        const std::uint64_t batch = naturalBatch();
        for (; count >= batch && cudaPeekAtLastError() == cudaSuccess; count -= batch) {
            queuePass(shape_);
            std::swap(plate_.now, plate_.next);
        }
        if (count % batch != 0) {
            const auto* tile = std::get_if<TileShape>(&shape_);
            TileShape rest = tile != nullptr ? *tile : TileShape{};
            rest.steps = static_cast<int>(count % batch);
            queuePass(rest);
            std::swap(plate_.now, plate_.next);
        }
        return finish("stepping");
    }

    std::uint64_t naturalBatch() const override { return stepsPerLaunch(shape_); }
    std::string shape() const override { return describe(shape_, plate_.size); }

    Result<void> paint(const Patch& patch) override {
        if (patch.runs.empty()) return {};
        const auto [top, bottom] = std::ranges::minmax(patch.runs, {}, &Run::row);
        return GpuSolver::paint(patch).and_then(
            [this, first = top.row, last = bottom.row] { return packRows(first, last + 1); });
    }

private:
    Result<void> packRows(int top, int bottom) {
        queuePackHeld(plate_, top, bottom, heldSquares_, stream());
        return finish(say("marking the held cells"));
    }

    void queuePass(const TunedShape& shape) {
        const Pass pass{plate_.now,   plate_.next,  heldSquares_,        plate_.size,
                        plate_.pitch, choice_.rate, 1 - 4 * choice_.rate};
        if (const auto* tile = std::get_if<TileShape>(&shape))
            queueTilePass(pass, *tile, stream());
        else
            queueStreamPass(pass, std::get<StreamShape>(shape), stream());
    }

    /// A trial writes only the spare buffer, so the plate stays as it is.
    Result<void> chooseShape(int smCount) {
        const auto start = gpu::makeEvent(), stop = gpu::makeEvent();
        if (!start || !stop) return fail(start ? stop.error() : start.error());
        const int trials = std::clamp(16384 / plate_.size, 2, 16);
        const std::vector<TunedShape> shapes =
            candidateShapes(plate_.size, [&](int steps) { return smCount * streamingWarpsPerSm(steps); });
        double fastest = std::numeric_limits<double>::infinity();
        for (int attempt = 0; attempt < 2; ++attempt) {
            for (const TunedShape& shape : shapes) {
                queuePass(shape);  // The first launch of a kernel also loads it.
                cudaEventRecord(start->get(), stream());
                for (int trial = 0; trial < trials; ++trial) queuePass(shape);
                cudaEventRecord(stop->get(), stream());
                const Result<double> seconds = gpu::secondsBetween(*start, *stop);
                if (!seconds) return fail(seconds.error());
                if (*seconds / stepsPerLaunch(shape) >= fastest) continue;
                fastest = *seconds / stepsPerLaunch(shape);
                shape_ = shape;
            }
        }
        return finish(say("trying the tuned kernel's shapes"));
    }

    TunedShape shape_;
    gpu::DeviceArray<std::uint16_t> squareMemory_;
    std::uint16_t* heldSquares_ = nullptr;
};

}  // namespace

Result<std::unique_ptr<Solver>> makeTunedSolver(const Plate& plate, float rate,
                                                const std::optional<TunedShape>& shape) {
    auto solver = std::make_unique<TunedSolver>(rate);
    return gpu::requireGpu()
        .and_then([&](const DeviceProfile& device) { return solver->start(plate, device, shape); })
        .map([&] { return std::unique_ptr<Solver>(std::move(solver)); });
}

}  // namespace warpglass::heat

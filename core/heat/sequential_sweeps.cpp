#include "core/heat/sequential_sweeps.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace warpglass::heat {
namespace {

class SequentialSolver final : public HostSolver {
public:
    SequentialSolver(Plate plate, Method method, Dim3 block, Relaxation relaxation)
        : HostSolver(std::move(plate), defaultRate),
          method_(method),
          block_(block),
          relaxation_(relaxation),
          omega_(method == Method::Sor ? bestOmega(plate_.size) : 1) {
        if (method == Method::Jacobi) spare_ = plate_.temperature;
        if (method != Method::Relaxed) return;
        for (int row = 0; row < plate_.size; row += static_cast<int>(block.y))
            for (int column = 0; column < plate_.size; column += static_cast<int>(block.x))
                blockCorners_.push_back({column, row});
        if (relaxation.order == BlockOrder::Descending) std::ranges::reverse(blockCorners_);
    }

    Result<void> advance(std::uint64_t count) override {
        return advanceAndMeasure(count).map([](float) {});
    }

    Result<float> advanceAndMeasure(std::uint64_t count) override {
        float change = 0;
        while (count > 0) {
            const std::uint64_t sweeps = std::min(count, naturalBatch());
            switch (method_) {
                case Method::Jacobi: change = jacobi(); break;
                case Method::GaussSeidel: change = gaussSeidel({0, 0}, {plate_.size, plate_.size}); break;
                case Method::Relaxed: change = relaxed(sweeps); break;
                default: change = redBlack(); break;
            }
            count -= sweeps;
        }
        return change;
    }

    std::uint64_t naturalBatch() const override {
        return method_ == Method::Relaxed ? relaxation_.sweepsPerLaunch : 1;
    }

private:
    /// Updates every `stride`th cell of a run into `to`, which may be the plate itself. Gives the largest
    /// change.
    float relax(const Run& run, int stride, float* to) {
        const float* from = plate_.temperature.data();
        const std::uint8_t* held = plate_.held.data();
        const std::size_t size = plate_.size, start = plate_.index({0, run.row});
        const float omega = omega_;
        float change = 0;
        for (std::size_t i = start + run.begin; i < start + run.end; i += stride) {
            const float old = from[i];
            float next = old;
            if (held[i] == 0) {
                next = 0.25F * ((from[i - 1] + from[i + 1]) + (from[i - size] + from[i + size]));
                if (omega != 1) next = old + omega * (next - old);
            }
            to[i] = next;
            change = std::max(change, std::abs(next - old));
        }
        return change;
    }

    float jacobi() {
        float change = 0;
        for (int row = 0; row < plate_.size; ++row)
            change = std::max(change, relax({row, 0, plate_.size}, 1, spare_.data()));
        plate_.temperature.swap(spare_);
        return change;
    }

    float gaussSeidel(Cell begin, Cell end) {
        float change = 0;
        for (int row = begin.row; row < end.row; ++row)
            change = std::max(change, relax({row, begin.column, end.column}, 1, plate_.temperature.data()));
        return change;
    }

    float redBlack() {
        float change = 0;
        for (const int colour : {0, 1})
            for (int row = 0; row < plate_.size; ++row)
                change = std::max(
                    change, relax({row, (row + colour) % 2, plate_.size}, 2, plate_.temperature.data()));
        return change;
    }

    /// A block's later sweeps see stale neighbours and change little, so all of them count for the stopping
    /// test.
    float relaxed(std::uint64_t sweeps) {
        if (relaxation_.order == BlockOrder::Shuffled) std::ranges::shuffle(blockCorners_, random_);
        float change = 0;
        for (const Cell corner : blockCorners_) {
            const Cell end{std::min(plate_.size, corner.column + static_cast<int>(block_.x)),
                           std::min(plate_.size, corner.row + static_cast<int>(block_.y))};
            for (std::uint64_t sweep = 0; sweep < sweeps; ++sweep)
                change = std::max(change, gaussSeidel(corner, end));
        }
        return change;
    }

    Method method_;
    Dim3 block_;
    Relaxation relaxation_;
    float omega_;
    std::vector<float> spare_;
    std::vector<Cell> blockCorners_;
    std::minstd_rand random_{std::random_device{}()};
};

}  // namespace

std::unique_ptr<Solver> makeSequentialSolver(Plate plate, Method method, Dim3 block, Relaxation relaxation) {
    return std::make_unique<SequentialSolver>(std::move(plate), method, block, relaxation);
}

}  // namespace warpglass::heat

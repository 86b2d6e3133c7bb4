#pragma once

#include <span>

#include "core/base/say.hpp"
#include "core/heat/method.hpp"
#include "core/heat/painting.hpp"
#include "core/heat/sample_grid.hpp"

namespace warpglass::heat {

/// A plate, wherever it lives, and one way to move it on. Every call returns when its work is done.
class Solver {
public:
    virtual ~Solver() = default;

    /// Makes `count` steps in time, or sweeps towards the steady state.
    virtual Result<void> advance(std::uint64_t count) = 0;

    /// The same, and gives the largest change of a cell in the last sweep. Only steady-state methods measure
    /// it.
    virtual Result<float> advanceAndMeasure(std::uint64_t /*count*/) {
        return fail(say("This solver steps in time, and has no stopping test."));
    }

    /// advance() is at its fastest for multiples of this.
    virtual std::uint64_t naturalBatch() const { return 1; }

    /// How the work is cut up, if the solver chose that itself.
    virtual std::string shape() const { return {}; }

    virtual void setRate(float rate) = 0;
    virtual Result<void> paint(const Patch& patch) = 0;

    virtual Result<Plate> plate() = 0;
    virtual Result<std::vector<float>> sample(const SampleGrid& grid) = 0;
    virtual Result<std::vector<float>> read(std::span<const Cell> cells) = 0;
};

/// What the solvers share whose plate is in the host's memory.
class HostSolver : public Solver {
public:
    HostSolver(Plate plate, float rate) : plate_(std::move(plate)), rate_(rate) {}

    void setRate(float rate) override { rate_ = rate; }
    Result<void> paint(const Patch& patch) override;
    Result<Plate> plate() override;
    Result<std::vector<float>> sample(const SampleGrid& grid) override;
    Result<std::vector<float>> read(std::span<const Cell> cells) override;

protected:
    Plate plate_;
    float rate_;
};

}  // namespace warpglass::heat

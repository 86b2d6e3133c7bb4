#pragma once

#include <memory>

#include "core/heat/solver.hpp"
#include "kernels/device/owners.hpp"
#include "kernels/heat/plate_kernels.hpp"

namespace warpglass::heat {

/// A solver whose pictures can reach the screen without leaving the GPU.
class DeviceSolver : public Solver {
public:
    /// sample(), into GPU memory.
    virtual Result<void> sampleOnDevice(const SampleGrid& grid, float* samples) = 0;
};

/// What the solvers share whose plate is in GPU memory. Both buffers hold the walls.
class GpuSolver : public DeviceSolver {
public:
    void setRate(float rate) override { choice_.rate = rate; }
    Result<void> paint(const Patch& patch) override;
    Result<Plate> plate() override;
    Result<std::vector<float>> sample(const SampleGrid& grid) override;
    Result<std::vector<float>> read(std::span<const Cell> cells) override;
    Result<void> sampleOnDevice(const SampleGrid& grid, float* samples) override;

protected:
    /// Rows of zeros above and below each buffer, so that the streaming kernel can read ahead without a test.
    static constexpr int marginRows = 48;

    explicit GpuSolver(const SolverChoice& choice) : choice_(choice) {}

    Result<void> load(const Plate& plate);
    /// Waits for all that is queued, and reports a launch that failed.
    Result<void> finish(std::string_view doing);
    cudaStream_t stream() const { return stream_.get(); }

    SolverChoice choice_;
    DevicePlate plate_;

private:
    /// GPU memory for one call's input or output.
    Result<std::byte*> scratch(std::size_t bytes);

    gpu::Stream stream_;
    gpu::DeviceArray<float> buffers_;
    gpu::DeviceArray<std::uint8_t> held_;
    gpu::DeviceArray<std::byte> scratch_;
    std::size_t scratchBytes_ = 0;
};

/// Runs one of the teaching kernels.
Result<std::unique_ptr<Solver>> makeTeachingSolver(const Plate& plate, const SolverChoice& choice);

}  // namespace warpglass::heat

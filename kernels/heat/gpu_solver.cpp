#include "kernels/heat/gpu_solver.hpp"

#include "core/base/say.hpp"

namespace warpglass::heat {
namespace {

/// Copies a square whose rows are `fromPitch` and `toPitch` elements apart.
template <class T>
cudaError_t copySquare(T* to, int toPitch, const T* from, int fromPitch, int size, cudaStream_t stream) {
    return cudaMemcpy2DAsync(to, toPitch * sizeof(T), from, fromPitch * sizeof(T), size * sizeof(T), size,
                             cudaMemcpyDefault, stream);
}

}  // namespace

Result<void> GpuSolver::load(const Plate& plate) {
    const int size = plate.size, pitch = (size + 31) / 32 * 32;
    // A texture must start on a multiple of 512 bytes, which four rows are.
    const std::size_t bufferCells =
        static_cast<std::size_t>(marginRows + (size + 3) / 4 * 4 + marginRows) * pitch;
    auto stream = gpu::makeStream();
    if (!stream) return fail(stream.error());
    auto buffers = gpu::allocateOnDevice<float>(2 * bufferCells);
    if (!buffers) return fail(buffers.error().cause, say("Choose a smaller plate."));
    auto held = gpu::allocateOnDevice<std::uint8_t>(static_cast<std::size_t>(size) * pitch);
    if (!held) return fail(held.error().cause, say("Choose a smaller plate."));
    stream_ = std::move(*stream);
    buffers_ = std::move(*buffers);
    held_ = std::move(*held);

    float* first = buffers_.get() + marginRows * pitch;
    plate_ = {first, first + bufferCells, held_.get(), size, pitch};
    cudaMemsetAsync(buffers_.get(), 0, 2 * bufferCells * sizeof(float), stream_.get());
    copySquare(plate_.now, pitch, plate.temperature.data(), size, size, stream_.get());
    copySquare(plate_.next, pitch, plate_.now, pitch, size, stream_.get());
    copySquare(plate_.held, pitch, plate.held.data(), size, size, stream_.get());
    return finish(say("loading the plate"));
}

Result<void> GpuSolver::finish(std::string_view doing) {
    const cudaError_t queued = cudaGetLastError();
    const cudaError_t ran = cudaStreamSynchronize(stream());
    return gpu::check(queued != cudaSuccess ? queued : ran, doing);
}

Result<std::byte*> GpuSolver::scratch(std::size_t bytes) {
    if (bytes > scratchBytes_) {
        auto larger = gpu::allocateOnDevice<std::byte>(2 * bytes);
        if (!larger) return fail(larger.error());
        scratch_ = std::move(*larger);
        scratchBytes_ = 2 * bytes;
    }
    return scratch_.get();
}

Result<void> GpuSolver::paint(const Patch& patch) {
    if (patch.runs.empty()) return {};
    const std::span runs(patch.runs);
    return scratch(runs.size_bytes()).and_then([&](std::byte* memory) {
        cudaMemcpyAsync(memory, runs.data(), runs.size_bytes(), cudaMemcpyHostToDevice, stream());
        queuePaint(plate_, reinterpret_cast<const Run*>(memory), static_cast<int>(runs.size()), patch.held,
                   patch.temperature, stream());
        return finish("painting");
    });
}

Result<Plate> GpuSolver::plate() {
    const int size = plate_.size;
    const std::size_t cells = static_cast<std::size_t>(size) * size;
    Plate copy{size, std::vector<float>(cells), std::vector<std::uint8_t>(cells)};
    copySquare(copy.temperature.data(), size, plate_.now, plate_.pitch, size, stream());
    copySquare(copy.held.data(), size, plate_.held, plate_.pitch, size, stream());
    if (auto copied = finish(say("copying the plate")); !copied) return fail(copied.error());
    unifyNans(copy.temperature);
    return copy;
}

Result<void> GpuSolver::sampleOnDevice(const SampleGrid& grid, float* samples) {
    queueSample(plate_, grid, samples, stream());
    return finish(say("sampling the plate"));
}

Result<std::vector<float>> GpuSolver::sample(const SampleGrid& grid) {
    std::vector<float> values(grid.count());
    return scratch(values.size() * sizeof(float))
        .and_then([&](std::byte* memory) {
            auto* samples = reinterpret_cast<float*>(memory);
            queueSample(plate_, grid, samples, stream());
            return gpu::download<float>(values, samples, stream());
        })
        .map([&] { return std::move(values); });
}

Result<std::vector<float>> GpuSolver::read(std::span<const Cell> cells) {
    std::vector<float> values(cells.size());
    if (cells.empty()) return values;
    return scratch(cells.size_bytes() + values.size() * sizeof(float))
        .and_then([&](std::byte* memory) {
            auto* gathered = reinterpret_cast<float*>(memory + cells.size_bytes());
            cudaMemcpyAsync(memory, cells.data(), cells.size_bytes(), cudaMemcpyHostToDevice, stream());
            queueGather(plate_, reinterpret_cast<const Cell*>(memory), static_cast<int>(cells.size()),
                        gathered, stream());
            return gpu::download<float>(values, gathered, stream());
        })
        .map([&] { return std::move(values); });
}

}  // namespace warpglass::heat

#include "kernels/device/cuda_check.hpp"
#include "kernels/launch/launch_fill.hpp"
#include "kernels/launch/note.cuh"

namespace warpglass::gpu {
namespace {

__global__ void gatherStarts(const ThreadNote* notes, BlockStart* starts, unsigned blocks,
                             unsigned threadsPerBlock) {
    const unsigned block = blockIdx.x * blockDim.x + threadIdx.x;
    if (block >= blocks) return;
    const ThreadNote& first = notes[size_t(block) * threadsPerBlock];
    starts[block] = {first.sm, first.startNanoseconds};
}

auto kernelFor(Indexing indexing) {
    return indexing == Indexing::Cartesian ? fill : indexing == Indexing::Flat ? fillFlat : fillStrided;
}

dim3 asDim3(Dim3 size) {
    return {size.x, size.y, size.z};
}

}  // namespace

cudaError_t launchFill(const LaunchConfig& config, const Mapping& mapping, ThreadNote* notes,
                       cudaStream_t stream) {
    const auto extent = [&mapping](int axis) { return static_cast<size_t>(mapping.extent(axis)); };
    const auto kernel = kernelFor(mapping.indexing());
    kernel<<<asDim3(config.grid), asDim3(config.block), config.dynamicSharedBytes, stream>>>(
        {notes, 0}, extent(0), extent(1), extent(2));
    return cudaGetLastError();
}

cudaError_t launchGatherStarts(const Mapping& mapping, const ThreadNote* notes, BlockStart* starts,
                               cudaStream_t stream) {
    constexpr unsigned threads = 256;
    const auto blocks = static_cast<unsigned>(mapping.blocks());
    gatherStarts<<<(blocks + threads - 1) / threads, threads, 0, stream>>>(notes, starts, blocks,
                                                                           mapping.threadsPerBlock());
    return cudaGetLastError();
}

Result<std::uint32_t> fillRegisters(Indexing indexing) {
    cudaFuncAttributes attributes{};
    const auto loaded =
        check(cudaFuncGetAttributes(&attributes, kernelFor(indexing)), "loading the recording kernel");
    if (!loaded) return fail(loaded.error());
    return static_cast<std::uint32_t>(attributes.numRegs);
}

}  // namespace warpglass::gpu

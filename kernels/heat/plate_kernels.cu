#include "kernels/heat/plate_kernels.hpp"

namespace warpglass::heat {
namespace {

constexpr int choreThreads = 128;

unsigned blocksFor(int threads) {
    return (threads + choreThreads - 1) / choreThreads;
}

__global__ void paintRuns(DevicePlate plate, const Run* runs, bool held, float temperature) {
    const Run run = runs[blockIdx.x];
    for (int column = run.begin + threadIdx.x; column < run.end; column += blockDim.x) {
        const int i = run.row * plate.pitch + column;
        plate.held[i] = held;
        if (held) plate.now[i] = temperature;
    }
}

__global__ void sampleCells(DevicePlate plate, SampleGrid grid, float* samples) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x >= grid.columns) return;
    const int column = grid.first.column + x * grid.stride, row = grid.first.row + y * grid.stride;
    samples[y * grid.columns + x] = plate.now[row * plate.pitch + column];
}

__global__ void gatherCells(DevicePlate plate, const Cell* cells, int count, float* values) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) values[i] = plate.now[cells[i].row * plate.pitch + cells[i].column];
}

__global__ void packHeld(DevicePlate plate, int firstSquareRow, std::uint16_t* squares) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = firstSquareRow + blockIdx.y;
    if (x >= plate.pitch / 4) return;
    unsigned bits = 0;
    for (int bit = 0; bit < 16; ++bit) {
        const int column = 4 * x + bit % 4, row = 4 * y + bit / 4;
        if (column < plate.size && row < plate.size && plate.held[row * plate.pitch + column])
            bits |= 1U << bit;
    }
    squares[y * (plate.pitch / 4) + x] = bits;
}

}  // namespace

void queuePaint(const DevicePlate& plate, const Run* runs, int count, bool held, float temperature,
                cudaStream_t stream) {
    paintRuns<<<count, choreThreads, 0, stream>>>(plate, runs, held, temperature);
}

void queueSample(const DevicePlate& plate, const SampleGrid& grid, float* samples, cudaStream_t stream) {
    sampleCells<<<dim3(blocksFor(grid.columns), grid.rows), choreThreads, 0, stream>>>(plate, grid, samples);
}

void queueGather(const DevicePlate& plate, const Cell* cells, int count, float* values, cudaStream_t stream) {
    gatherCells<<<blocksFor(count), choreThreads, 0, stream>>>(plate, cells, count, values);
}

void queuePackHeld(const DevicePlate& plate, int top, int bottom, std::uint16_t* squares,
                   cudaStream_t stream) {
    const dim3 grid(blocksFor(plate.pitch / 4), (bottom + 3) / 4 - top / 4);
    packHeld<<<grid, choreThreads, 0, stream>>>(plate, top / 4, squares);
}

}  // namespace warpglass::heat

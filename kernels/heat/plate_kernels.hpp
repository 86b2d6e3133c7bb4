// The chores around a plate in GPU memory. Each function queues one launch.
#pragma once

#include <cstdint>

#include <cuda_runtime_api.h>

#include "core/heat/painting.hpp"
#include "core/heat/sample_grid.hpp"

namespace warpglass::heat {

/// Pointers to cell (0, 0) in GPU memory.
struct DevicePlate {
    float* now = nullptr;
    float* next = nullptr;
    std::uint8_t* held = nullptr;
    int size = 0;
    int pitch = 0;  ///< Cells from one row to the next: whole 128-byte lines.
};

void queuePaint(const DevicePlate& plate, const Run* runs, int count, bool held, float temperature,
                cudaStream_t stream);

void queueSample(const DevicePlate& plate, const SampleGrid& grid, float* samples, cudaStream_t stream);

void queueGather(const DevicePlate& plate, const Cell* cells, int count, float* values, cudaStream_t stream);

/// Packs the held flags of rows [top, bottom) into one word for each square of 4 x 4 cells, row by row from
/// bit 0.
void queuePackHeld(const DevicePlate& plate, int top, int bottom, std::uint16_t* squares,
                   cudaStream_t stream);

}  // namespace warpglass::heat

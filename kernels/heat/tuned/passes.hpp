// The tuned kernels. A pass is one launch, and makes several steps from one buffer into the other.
#pragma once

#include <cstdint>

#include <cuda_runtime_api.h>

#include "core/heat/tuned_shape.hpp"

namespace warpglass::heat {

struct Pass {
    const float* now;
    float* next;
    const std::uint16_t* heldSquares;  ///< One bit for each cell, and one word for each 4 x 4 of them.
    int size, pitch;
    float rate, keep;  ///< r and 1 - 4r.
};

/// Reads up to 40 rows above and below the plate, in `now` and in `heldSquares`.
void queueStreamPass(const Pass& pass, const StreamShape& shape, cudaStream_t stream);

void queueTilePass(const Pass& pass, const TileShape& shape, cudaStream_t stream);

int streamingWarpsPerSm(int steps);

}  // namespace warpglass::heat

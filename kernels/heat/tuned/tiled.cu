// Many steps for one launch, on plates too small to give every SM a long strip. A block keeps a tile in
// registers. Lanes trade their left and right neighbours by shuffle, and warps their top and bottom rows
// through shared memory.
#include "kernels/heat/tuned/quad.cuh"

namespace warpglass::heat {
namespace {

/// The first and last row of every warp.
struct Edges {
    Quad first[mostTileWarps][32], last[mostTileWarps][32];
};

/// With two sets of edges in turn, one barrier a step is enough.
template <bool anyHeld, int rows>
__device__ __forceinline__ void stepTile(Quad (&mine)[rows], Edges (&edges)[2], unsigned held, int steps,
                                         const Pass& pass) {
    const int lane = threadIdx.x, warp = threadIdx.y;
    const int above = max(warp - 1, 0), below = min(warp + 1, static_cast<int>(blockDim.y) - 1);
#pragma unroll 2
    for (int step = 0; step < steps; ++step) {
        Edges& shared = edges[step % 2];
        shared.first[warp][lane] = mine[0];
        shared.last[warp][lane] = mine[rows - 1];
        __syncthreads();
        Quad up = shared.last[above][lane];
        const Quad beneath = shared.first[below][lane];
#pragma unroll
        for (int j = 0; j < rows; ++j) {
            const Quad mid = mine[j];
            mine[j] = stepQuad<anyHeld>(up, mid, j + 1 < rows ? mine[j + 1] : beneath, held >> 4 * j, pass);
            up = mid;
        }
    }
}

template <int rows>
__global__ void __launch_bounds__(32 * mostTileWarps, 1) heatTiled(Pass pass, int steps, int halo) {
    __shared__ Edges edges[2];
    const int x = threadIdx.x * cellsPerLane, y = threadIdx.y * rows, height = blockDim.y * rows;
    const int column = blockIdx.x * (warpWidth - 2 * halo) - halo + x;
    const int top = blockIdx.y * (height - 2 * halo) - halo + y;
    const int quadsPerRow = pass.pitch / cellsPerLane, quad = column / cellsPerLane;
    const auto onPlate = [&](int row) {
        return column >= 0 && column < pass.size && row >= 0 && row < pass.size;
    };

    unsigned held = 0;
#pragma unroll
    for (int j = 0; j < rows; j += 4)
        if (onPlate(top + j)) held |= unsigned{pass.heldSquares[(top + j) / 4 * quadsPerRow + quad]} << 4 * j;
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();  // Only now does the pass before have to be over.
#endif

    Quad mine[rows] = {};
#pragma unroll
    for (int j = 0; j < rows; ++j) {
        if (!onPlate(top + j)) continue;
        const float4 cells =
            __ldcg(reinterpret_cast<const float4*>(pass.now) + (top + j) * quadsPerRow + quad);
        mine[j] = {cells.x, cells.y, cells.z, cells.w};
    }

    if (__syncthreads_or(held != 0))
        stepTile<true>(mine, edges, held, steps, pass);
    else
        stepTile<false>(mine, edges, held, steps, pass);

#if __CUDA_ARCH__ >= 900
    // The next pass may start. Any sooner, and its blocks would crowd onto the SMs that are idle.
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    if (x < halo || x >= warpWidth - halo) return;
#pragma unroll
    for (int j = 0; j < rows; ++j)
        if (y + j >= halo && y + j < height - halo && onPlate(top + j))
            reinterpret_cast<Quad*>(pass.next)[(top + j) * quadsPerRow + quad] = mine[j];
}

/// Whether the code that this GPU runs was compiled with the wait for the pass before.
bool passesMayOverlap() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, heatTiled<4>) == cudaSuccess && attributes.ptxVersion >= 90;
}

}  // namespace

void queueTilePass(const Pass& pass, const TileShape& shape, cudaStream_t stream) {
    static const bool overlap = passesMayOverlap();
    cudaLaunchAttribute early{};
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;

    cudaLaunchConfig_t config{};
    config.gridDim = dim3(piecesFor(pass.size, warpWidth, shape.steps),
                          piecesFor(pass.size, shape.rowsPerLane * shape.warps, shape.steps));
    config.blockDim = dim3(32, shape.warps);
    config.stream = stream;
    config.attrs = &early;
    config.numAttrs = overlap ? 1 : 0;
    cudaLaunchKernelEx(&config, shape.rowsPerLane == 4 ? heatTiled<4> : heatTiled<8>, pass, shape.steps,
                       haloFor(shape.steps));
}

}  // namespace warpglass::heat

// Twelve or sixteen steps for one trip to memory. A warp walks down a strip of columns, and each row that it
// loads goes through a pipeline with a stage for each step, all in registers. Stage t remembers the last two
// rows of step t, so one more row lets it hand a row of step t + 1 to the next stage. Warps never wait for
// each other.
#include <algorithm>

#include <cuda_pipeline_primitives.h>

#include "kernels/heat/tuned/quad.cuh"

namespace warpglass::heat {
namespace {

constexpr int rowsAtOnce = 4;

template <int stages>
class Pipeline {
public:
    /// Takes the held bits for the next push, and tells whether that push meets a held cell in any lane.
    __device__ __forceinline__ bool admit(unsigned square) {
        unsigned all = square;
#pragma unroll
        for (int i = squares - 1; i > 0; --i) all |= heldSquares_[i] = heldSquares_[i - 1];
        heldSquares_[0] = square;
        return __any_sync(wholeWarp, all != 0);
    }

    /// Takes the four rows from y on, and turns them into the four from y - stages on, that many steps later.
    __device__ __forceinline__ void push(Quad (&rows)[rowsAtOnce], const Pass& pass) {
        Quad window[stages + 1][2 + rowsAtOnce];  // Every index is a constant, so these are registers.
#pragma unroll
        for (int t = 0; t < stages; ++t) window[t][0] = older_[t], window[t][1] = newer_[t];
#pragma unroll
        for (int j = 0; j < rowsAtOnce; ++j) window[0][2 + j] = rows[j];

        const auto step = [&](int t, int j) {
            window[t + 1][2 + j] = stepQuad<false>(window[t][j], window[t][j + 1], window[t][j + 2], 0, pass);
        };
        // In this order, a stage has finished with its two old rows just before their successors are made.
        // These can then take the same registers, and the loop needs few moves.
#pragma unroll
        for (int t = 0; t <= stages; ++t) {
#pragma unroll
            for (int j = 0; j < 2; ++j) {
                if (t < stages) step(t, j);
                if (t > 0) step(t - 1, j + 2);
            }
        }

#pragma unroll
        for (int t = 0; t < stages; ++t) older_[t] = window[t][4], newer_[t] = window[t][5];
#pragma unroll
        for (int j = 0; j < rowsAtOnce; ++j) rows[j] = window[stages][2 + j];
    }

    /// The same, keeping held cells as they are. It loops over two pairs of rows, so that its code is short:
    /// warps on both paths share one instruction cache.
    __device__ __forceinline__ void pushNearHeld(Quad (&rows)[rowsAtOnce], const Pass& pass) {
#pragma unroll 1
        for (int pair = 0; pair < 2; ++pair) {
            unsigned shifted[squares];
#pragma unroll
            for (int i = 0; i < squares; ++i)
                shifted[i] = (heldSquares_[i] | (i > 0 ? heldSquares_[i - 1] << 16 : 0)) >> 8 * pair;
            // For a row counted from the pair's first.
            const auto held = [&](int row) { return shifted[(3 - row) / 4] >> 4 * (row & 3); };

            Quad upper = rows[0], lower = rows[1];
#pragma unroll
            for (int t = 0; t < stages; ++t) {
                const Quad first = stepQuad<true>(older_[t], newer_[t], upper, held(-t - 1), pass);
                const Quad second = stepQuad<true>(newer_[t], upper, lower, held(-t), pass);
                older_[t] = upper, newer_[t] = lower;
                upper = first, lower = second;
            }
            rows[0] = rows[2], rows[1] = rows[3];
            rows[2] = upper, rows[3] = lower;
        }
    }

private:
    static constexpr int squares = stages / rowsAtOnce + 1;
    Quad older_[stages] = {}, newer_[stages] = {};
    unsigned heldSquares_[squares] = {};  ///< For the rows in the pipeline, the newest first.
};

/// Reads a lane's rows ahead of their use. They wait in shared memory, where they take no registers.
class Feed {
public:
    static constexpr int depth = 3;
    struct Slot {
        Quad rows[rowsAtOnce][32];
        std::uint16_t squarePairs[32][2];  ///< An asynchronous copy moves at least four bytes.
    };

    __device__ Feed(Slot* slots, const Pass& pass, int row, int quad)
        : slots_(slots),
          halfOfPair_(quad & 1),
          quadsPerRow_(pass.pitch / cellsPerLane),
          rows_(reinterpret_cast<const Quad*>(pass.now) + row * quadsPerRow_ + quad),
          squarePair_(pass.heldSquares + row / 4 * quadsPerRow_ + (quad & ~1)) {
        for (int slot = 0; slot < depth - 1; ++slot) request(slots_[slot]);
    }

    /// Gives the next four rows, and their held bits.
    __device__ __forceinline__ unsigned take(Quad (&rows)[rowsAtOnce]) {
        request(slots_[next_ == 0 ? depth - 1 : next_ - 1]);
        __pipeline_wait_prior(depth - 1);
        const Slot& slot = slots_[next_];
        next_ = next_ == depth - 1 ? 0 : next_ + 1;
#pragma unroll
        for (int j = 0; j < rowsAtOnce; ++j) rows[j] = slot.rows[j][threadIdx.x];
        return slot.squarePairs[threadIdx.x][halfOfPair_];
    }

private:
    __device__ __forceinline__ void request(Slot& slot) {
#pragma unroll
        for (int j = 0; j < rowsAtOnce; ++j, rows_ += quadsPerRow_)
            __pipeline_memcpy_async(&slot.rows[j][threadIdx.x], rows_, sizeof(Quad));
        __pipeline_memcpy_async(slot.squarePairs[threadIdx.x], squarePair_, sizeof slot.squarePairs[0]);
        squarePair_ += quadsPerRow_;
        __pipeline_commit();
    }

    Slot* slots_;
    int next_ = 0;
    int halfOfPair_;
    int quadsPerRow_;
    const Quad* rows_;
    const std::uint16_t* squarePair_;
};

struct Bands {
    int top[mostBands + 1];
};

/// The rows of one strip that one warp computes.
struct Piece {
    int strip, top, bottom;
};

/// The first strip and the last two can touch a side wall. All their rows would take the slow path and hold
/// up the end of the launch, so each has a second warp, in the grid's last columns.
constexpr int wallStrips = 3;

__device__ Piece findPiece(const Bands& bands, int strips) {
    const int x = blockIdx.x, top = bands.top[blockIdx.y], bottom = bands.top[blockIdx.y + 1];
    const int middle = top + (bottom - top) / (2 * rowsAtOnce) * rowsAtOnce;
    if (x >= strips) return {x == strips ? 0 : 2 * strips - x, middle, bottom};
    return {x, top, x == 0 || x > strips - wallStrips ? middle : bottom};
}

/// A block is one warp, so that each piece starts as soon as any other has ended.
template <int stages>
__global__ void __launch_bounds__(32, 8)
    heatStreaming(Pass pass, const __grid_constant__ Bands bands, int strips) {
    static_assert(stages % rowsAtOnce == 0);
    constexpr int usefulWidth = warpWidth - 2 * stages;
    const Piece piece = findPiece(bands, strips);
    const int inStrip = static_cast<int>(threadIdx.x) * cellsPerLane - stages;
    const int column = piece.strip * usefulWidth + inStrip, quad = column / cellsPerLane;
    const bool writes = inStrip >= 0 && inStrip < usefulWidth && column < pass.size;
    const int quadsPerRow = pass.pitch / cellsPerLane;

    __shared__ Feed::Slot slots[Feed::depth];
    Feed feed(slots, pass, piece.top - stages, quad);
    Pipeline<stages> pipeline;
    Quad rows[rowsAtOnce];
    // `row` leaves the pipeline next. It is right once the halo has gone in, and the pipeline has filled.
    for (int row = piece.top - 2 * stages; row < piece.bottom; row += rowsAtOnce) {
        if (pipeline.admit(feed.take(rows)))
            pipeline.pushNearHeld(rows, pass);
        else
            pipeline.push(rows, pass);
        if (!writes || row < piece.top) continue;
        Quad* out = reinterpret_cast<Quad*>(pass.next) + row * quadsPerRow + quad;
#pragma unroll
        for (int j = 0; j < rowsAtOnce; ++j) out[j * quadsPerRow] = rows[j];
    }
    __pipeline_wait_prior(0);
}

/// Twelve stages waste less on halos. Sixteen suit a GPU whose memory is slow for its arithmetic.
auto streamingKernel(int steps) {
    return steps == 12 ? heatStreaming<12> : heatStreaming<16>;
}

}  // namespace

void queueStreamPass(const Pass& pass, const StreamShape& shape, cudaStream_t stream) {
    Bands bands{};
    std::copy(shape.bandTops.begin(), shape.bandTops.end(), bands.top);
    const int strips = piecesFor(pass.size, warpWidth, shape.steps);
    const dim3 grid(strips + std::min(strips, wallStrips), shape.bandTops.size() - 1);
    streamingKernel(shape.steps)<<<grid, 32, 0, stream>>>(pass, bands, strips);
}

int streamingWarpsPerSm(int steps) {
    int warps = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&warps, streamingKernel(steps), 32, 0);
    return warps;
}

}  // namespace warpglass::heat

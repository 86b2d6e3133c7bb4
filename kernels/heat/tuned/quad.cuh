#pragma once

#include "kernels/heat/tuned/passes.hpp"

namespace warpglass::heat {

constexpr unsigned wholeWarp = 0xffffffffU;

/// A lane's four neighbouring cells of one row. It moves to and from memory in one instruction.
struct alignas(16) Quad {
    float cell[cellsPerLane];
};

/// One step for a row of a warp. Bit c of `held` is set if cell c keeps its value.
///
/// Lanes 0 and 31 have no neighbour to ask, so wrong values enter from both ends, one cell with each step.
/// They stay in the halo. Whatever lies beyond a wall stays there too, because a held cell ignores its
/// neighbours.
template <bool anyHeld>
__device__ __forceinline__ Quad stepQuad(const Quad& up, const Quad& mid, const Quad& down, unsigned held,
                                         const Pass& pass) {
    const float before = __shfl_up_sync(wholeWarp, mid.cell[cellsPerLane - 1], 1);
    const float after = __shfl_down_sync(wholeWarp, mid.cell[0], 1);
    Quad next;
#pragma unroll
    for (int c = 0; c < cellsPerLane; ++c) {
        const float left = c > 0 ? mid.cell[c - 1] : before;
        const float right = c < cellsPerLane - 1 ? mid.cell[c + 1] : after;
        next.cell[c] = fmaf(pass.rate, (left + right) + (up.cell[c] + down.cell[c]), pass.keep * mid.cell[c]);
        if (anyHeld && (held & 1U << c)) next.cell[c] = mid.cell[c];
    }
    return next;
}

}  // namespace warpglass::heat

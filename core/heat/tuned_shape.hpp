// The ways to cut a plate up for the tuned kernels. The solver times them on its GPU, and keeps the fastest.
#pragma once

#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace warpglass::heat {

/// Both kernels give a lane four neighbouring cells, so a warp is 128 cells wide, halo included.
inline constexpr int cellsPerLane = 4;
inline constexpr int warpWidth = 32 * cellsPerLane;

inline constexpr int mostBands = 255;
inline constexpr int mostTileWarps = 16;

/// For large plates: each warp streams down one strip of one band.
struct StreamShape {
    int steps = 16;             ///< 12 or 16.
    std::vector<int> bandTops;  ///< Multiples of four, and then the plate's size.
    bool operator==(const StreamShape&) const = default;
};

/// For small plates: each block keeps a tile in registers.
struct TileShape {
    int rowsPerLane = 8;  ///< 4 or 8.
    int warps = mostTileWarps;
    int steps = 16;
    bool operator==(const TileShape&) const = default;
};

using TunedShape = std::variant<StreamShape, TileShape>;

/// Fusing steps costs a halo as wide as their number, rounded up to whole lanes.
constexpr int haloFor(int steps) {
    return (steps + cellsPerLane - 1) / cellsPerLane * cellsPerLane;
}

/// How many pieces cover `size` cells, when each is `extent` long with a halo at both ends.
constexpr int piecesFor(int size, int extent, int steps) {
    const int useful = extent - 2 * haloFor(steps);
    return (size + useful - 1) / useful;
}

/// `residentWarps` tells how many warps the GPU holds at once, of the streaming kernel with so many steps.
std::vector<TunedShape> candidateShapes(int size, const std::function<int(int steps)>& residentWarps);

/// Bands that get shorter: each wave of them takes `share` of the rows that are left, down to `fewestRows`.
StreamShape shrinkingBands(int size, int steps, int residentWarps, double share, int fewestRows);

int stepsPerLaunch(const TunedShape& shape);

/// "171 strips x 24 bands, 16 steps a launch".
std::string describe(const TunedShape& shape, int size);

}  // namespace warpglass::heat

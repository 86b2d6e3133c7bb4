#include "core/heat/tuned_shape.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

namespace warpglass::heat {
namespace {

/// Every band starts with 32 wasted rows, so bands should be tall; but the GPU idles while the last warps
/// finish, so they should be short. Hence tall ones first: each wave of bands takes `share` of the rows that
/// are left.
StreamShape shrinkingBands(int size, double bandsAtOnce, double share, int fewestRows) {
    const int bandsPerWave = std::max(1, static_cast<int>(bandsAtOnce));
    StreamShape shape;
    for (int top = 0; top < size && std::ssize(shape.bandTops) < mostBands;) {
        const double rows = share < 1 ? (size - top) * share / std::max(1.0, bandsAtOnce)
                                      : static_cast<double>(size) / std::min(bandsPerWave, mostBands);
        const int height = haloFor(std::max(fewestRows, static_cast<int>(std::ceil(rows))));
        for (int band = 0; band < bandsPerWave && top < size && std::ssize(shape.bandTops) < mostBands;
             ++band) {
            shape.bandTops.push_back(top);
            top += height;
        }
    }
    shape.bandTops.push_back(size);
    return shape;
}

}  // namespace

std::vector<TunedShape> candidateShapes(int size, int residentWarps) {
    std::vector<TunedShape> shapes;
    const double bandsAtOnce = static_cast<double>(residentWarps) / piecesFor(size, warpWidth, streamedSteps);
    for (const auto& [share, fewestRows] : {std::pair{1.0, 16}, {0.85, 64}, {0.75, 96}, {0.6, 48}})
        if (TunedShape shape = shrinkingBands(size, bandsAtOnce, share, fewestRows);
            std::ranges::find(shapes, shape) == shapes.end())
            shapes.push_back(std::move(shape));

    constexpr int tallEnoughToStream = 256;
    if (size / bandsAtOnce >= tallEnoughToStream) return shapes;
    for (const int rowsPerLane : {4, 8})
        for (const int warps : {12, mostTileWarps})
            for (const int steps : {8, 12, 16, 24})
                if (rowsPerLane * warps > 2 * steps)
                    shapes.emplace_back(TileShape{rowsPerLane, warps, steps});
    return shapes;
}

int stepsPerLaunch(const TunedShape& shape) {
    const auto* tile = std::get_if<TileShape>(&shape);
    return tile != nullptr ? tile->steps : streamedSteps;
}

std::string describe(const TunedShape& shape, int size) {
    const int steps = stepsPerLaunch(shape);
    if (const auto* tile = std::get_if<TileShape>(&shape))
        return fmt::format("tiles of {} x {}, {} steps a launch", warpWidth, tile->rowsPerLane * tile->warps,
                           steps);
    return fmt::format("{} strips x {} bands, {} steps a launch", piecesFor(size, warpWidth, steps),
                       std::get<StreamShape>(shape).bandTops.size() - 1, steps);
}

}  // namespace warpglass::heat

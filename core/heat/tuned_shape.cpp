#include "core/heat/tuned_shape.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/say.hpp"

namespace warpglass::heat {

// Every band starts with rows that only fill the pipeline, so bands should be tall. But the GPU idles while
// the last warps finish, so they should be short. Tall ones first and short ones last gives both.
StreamShape shrinkingBands(int size, int steps, int residentWarps, double share, int fewestRows) {
    const double bandsAtOnce = std::max(1.0, residentWarps / (piecesFor(size, warpWidth, steps) + 3.0));
    const auto bandsPerWave = static_cast<int>(bandsAtOnce);
    StreamShape shape{steps, {}};
    for (int top = 0, band = 0, height = 0; top < size; top += height, ++band) {
        if (band % bandsPerWave == 0)
            height = std::max(fewestRows, static_cast<int>(std::ceil((size - top) * share / bandsPerWave)));
        height = haloFor(std::max(height, (size - top - 1) / (mostBands - band) + 1));
        shape.bandTops.push_back(top);
    }
    shape.bandTops.push_back(size);
    return shape;
}

std::vector<TunedShape> candidateShapes(int size, const std::function<int(int steps)>& residentWarps) {
    std::vector<TunedShape> shapes;
    for (const int steps : {12, 16})
        for (const auto& [share, fewestRows] : {std::pair{1.0, 16}, {0.75, 48}, {0.6, 64}, {0.45, 64}})
            if (TunedShape shape = shrinkingBands(size, steps, residentWarps(steps), share, fewestRows);
                std::ranges::find(shapes, shape) == shapes.end())
                shapes.push_back(std::move(shape));

    constexpr int tallEnoughToStream = 256;
    if (size * piecesFor(size, warpWidth, 16) / std::max(1, residentWarps(16)) >= tallEnoughToStream)
        return shapes;
    for (const int rowsPerLane : {4, 8})
        for (const int warps : {8, 12, mostTileWarps})
            for (const int steps : {8, 12, 16, 20})
                if (rowsPerLane * warps >= 3 * steps)
                    shapes.emplace_back(TileShape{rowsPerLane, warps, steps});
    return shapes;
}

int stepsPerLaunch(const TunedShape& shape) {
    return std::visit([](const auto& either) { return either.steps; }, shape);
}

std::string describe(const TunedShape& shape, int size) {
    const int steps = stepsPerLaunch(shape);
    if (const auto* tile = std::get_if<TileShape>(&shape))
        return say("tiles of {} x {}, {} steps a launch", warpWidth, tile->rowsPerLane * tile->warps, steps);
    return say("{} strips x {} bands, {} steps a launch", piecesFor(size, warpWidth, steps),
               std::get<StreamShape>(shape).bandTops.size() - 1, steps);
}

}  // namespace warpglass::heat

#include "core/heat/sample_grid.hpp"

#include <algorithm>
#include <cmath>

namespace warpglass::heat {

Viewport wholePlate(int size) {
    return {0, 0, static_cast<double>(size)};
}

Viewport zoomed(Viewport view, double factor, double x, double y, int size) {
    constexpr int fewestCells = 8;
    const double span = std::clamp<double>(view.span / factor, std::min(fewestCells, size), size);
    return panned({view.left, view.top, span}, x * (view.span - span), y * (view.span - span), size);
}

Viewport panned(Viewport view, double columns, double rows, int size) {
    const double farthest = std::max(0.0, size - view.span);
    return {std::clamp(view.left + columns, 0.0, farthest), std::clamp(view.top + rows, 0.0, farthest),
            view.span};
}

SampleGrid samplesFor(Viewport view, int pixels, int size) {
    constexpr int margin = 5;  // One sample beyond each edge for interpolation, and rounding.
    int stride = std::max({1, static_cast<int>(std::lround(view.span / std::max(1, pixels))),
                           static_cast<int>(std::ceil(view.span / (mostSamplesAcross - margin)))});
    // An even stride would land on one colour of a checkerboard, and hide an instability.
    stride |= 1;
    // Samples sit on multiples of the stride, so that panning does not make fine detail shimmer.
    const auto first = [&](double edge) { return std::max(0, static_cast<int>(edge) / stride - 1); };
    const auto count = [&](double edge) {
        const int last = std::min((size - 1) / stride, static_cast<int>(edge + view.span) / stride + 1);
        return last - first(edge) + 1;
    };
    return {{first(view.left) * stride, first(view.top) * stride}, stride, count(view.left), count(view.top)};
}

}  // namespace warpglass::heat

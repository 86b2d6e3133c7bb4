#include "core/heat/picture.hpp"

#include <algorithm>
#include <cmath>

namespace warpglass::heat {
namespace {

/// The two samples that a pixel lies between along one axis.
struct Between {
    int low, high;
    float share;
    int nearest() const { return share < 0.5F ? low : high; }
};

Between between(float position, int count) {
    position = std::clamp(position, 0.0F, static_cast<float>(count - 1));
    const auto low = static_cast<int>(position);
    return {low, std::min(low + 1, count - 1), position - static_cast<float>(low)};
}

/// How much of a pixel an isoline covers. `level` and `slope` count in isolines, from the low end of the
/// scale.
float isolineCover(float level, float slope, const Lens& lens) {
    if (!(level > 0.5F && level < 9.5F && slope > lens.flattestSlope)) return 0;
    const float above = level - static_cast<float>(static_cast<int>(level));
    const float distance = std::min(above, 1 - above) / slope;
    const float uncrowded = std::clamp(1 / (slope * lens.isolineWidth) / 2 - 1.5F, 0.0F, 1.0F);
    return 0.85F * uncrowded * std::clamp(0.5F * (lens.isolineWidth + 1) - distance, 0.0F, 1.0F);
}

std::uint32_t packed(Rgb colour, float cover) {
    if (cover > 0) {
        const float ink = colour.green > 180 ? 0 : 255;
        for (std::uint8_t* channel : {&colour.red, &colour.green, &colour.blue})
            *channel = static_cast<std::uint8_t>(std::lround(*channel + cover * (ink - *channel)));
    }
    return 0xff000000U | colour.red << 16U | colour.green << 8U | colour.blue;
}

constexpr double labelColumns[] = {0.5, 0.3, 0.7};

}  // namespace

Lens lensFor(const SampleGrid& grid, Viewport view, int pixels, double pixelRatio, bool isolines) {
    const double cellsPerPixel = view.span / pixels;
    const auto first = [&](double edge, int cell) {
        return static_cast<float>((edge + cellsPerPixel / 2 - 0.5 - cell) / grid.stride);
    };
    return {.pixels = pixels,
            .firstX = first(view.left, grid.first.column),
            .firstY = first(view.top, grid.first.row),
            .samplesPerPixel = static_cast<float>(cellsPerPixel / grid.stride),
            .showCells = cellsPerPixel * pixelRatio * 8 <= 1,
            .isolineWidth = isolines ? static_cast<float>(1.3 * pixelRatio) : 0,
            .flattestSlope = 0.3F / static_cast<float>(pixels)};
}

// app/pages/heat/plate_shader.cpp does the same on the GPU.
void shade(const Picture& picture, const Lens& lens, std::span<std::uint32_t> pixels) {
    const SampleGrid& grid = picture.grid;
    const ColourScale& scale = picture.scale;
    const Ramp& ramp = scale.ramp();
    const float perIsoline = 1 / scale.isolineStep();
    std::vector<Between> columns;
    columns.reserve(lens.pixels);
    for (int x = 0; x < lens.pixels; ++x)
        columns.push_back(between(lens.firstX + static_cast<float>(x) * lens.samplesPerPixel, grid.columns));

    auto pixel = pixels.begin();
    for (int line = 0; line < lens.pixels; ++line) {
        const Between y = between(lens.firstY + static_cast<float>(line) * lens.samplesPerPixel, grid.rows);
        const auto rowAt = [&](int row) {
            return &(*picture.values)[static_cast<std::size_t>(row) * grid.columns];
        };
        const float *above = rowAt(y.low), *below = rowAt(y.high), *nearest = rowAt(y.nearest());
        for (const Between& x : columns) {
            const float riseAbove = above[x.high] - above[x.low], riseBelow = below[x.high] - below[x.low];
            const float top = above[x.low] + x.share * riseAbove, bottom = below[x.low] + x.share * riseBelow;
            const float blended = top + y.share * (bottom - top);
            const float level = (blended - scale.low) * perIsoline;
            float cover = 0;
            if (lens.isolineWidth > 0 && std::abs(blended - scale.resting()) * perIsoline > 0.4F) {
                const float across = riseAbove + y.share * (riseBelow - riseAbove), along = bottom - top;
                const float slope =
                    std::sqrt(across * across + along * along) * lens.samplesPerPixel * perIsoline;
                cover = isolineCover(level, slope, lens);
            }
            const bool smooth = !lens.showCells && std::isfinite(blended);
            *pixel++ = packed(smooth ? ramp[static_cast<int>(std::clamp(level * 25.6F, 0.0F, 255.0F))]
                                     : scale.colour(nearest[x.nearest()]),
                              cover);
        }
    }
}

std::vector<Cell> labelCells(const SampleGrid& grid) {
    std::vector<Cell> cells;
    for (const double x : labelColumns)
        for (int row = 0; row < grid.rows; ++row)
            cells.push_back(grid.cell(static_cast<int>(x * grid.columns), row));
    return cells;
}

std::vector<IsolineLabel> placeLabels(const SampleGrid& grid, std::span<const float> values,
                                      const ColourScale& scale) {
    const std::vector<Cell> cells = labelCells(grid);
    const float step = scale.isolineStep();
    const double height = grid.rows * grid.stride, room = 0.035 * height;
    std::vector<IsolineLabel> labels;
    for (std::size_t i = 0; i + 1 < cells.size(); ++i) {
        if (cells[i].column != cells[i + 1].column) continue;
        const float from = values[i], to = values[i + 1], rise = std::abs(to - from);
        const float level = scale.low + step * std::round(((from + to) / 2 - scale.low) / step);
        const bool crosses = (from - level) * (to - level) < 0 && level > scale.low && level < scale.high &&
                             level != scale.resting();
        const double isolinesInView = rise / step * static_cast<float>(grid.rows);
        if (!crosses || !(isolinesInView > 0.5 && isolinesInView < 70)) continue;
        const IsolineLabel label{
            level, cells[i].column + 0.5,
            cells[i].row + 0.5 + (level - from) / (to - from) * static_cast<float>(grid.stride)};
        const bool atEdge = std::abs(label.row - grid.first.row - height / 2) > height / 2 - room;
        const bool clashes = std::ranges::any_of(labels, [&](const IsolineLabel& other) {
            return other.level == level ||
                   (other.column == label.column && label.row - other.row < 1.3 * room);
        });
        if (!atEdge && !clashes) labels.push_back(label);
    }
    return labels;
}

}  // namespace warpglass::heat

#include "core/heat/picture.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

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

std::uint32_t packed(Rgb colour) {
    return 0xff000000U | colour.red << 16U | colour.green << 8U | colour.blue;
}

std::uint32_t underIsoline(std::uint32_t colour, float cover) {
    const float ink = (colour >> 8 & 0xff) > 180 ? 0 : 255;
    std::uint32_t mixed = 0xff000000U;
    for (const int shift : {0, 8, 16}) {
        const auto channel = static_cast<float>(colour >> shift & 0xff);
        mixed |= static_cast<std::uint32_t>(std::lround(channel + cover * (ink - channel))) << shift;
    }
    return mixed;
}

/// A row of samples, with an entry for each pixel across. Several lines of pixels share it.
struct StretchedRow {
    int row = -1;
    std::vector<float> values, rises;  ///< A rise is from the sample on the left to the one on the right.

    void take(const Picture& picture, int wanted, std::span<const Between> columns) {
        if (std::exchange(row, wanted) == wanted) return;
        const float* samples = &(*picture.values)[static_cast<std::size_t>(row) * picture.grid.columns];
        values.resize(columns.size());
        rises.resize(columns.size());
        for (std::size_t x = 0; x < columns.size(); ++x) {
            rises[x] = samples[columns[x].high] - samples[columns[x].low];
            values[x] = samples[columns[x].low] + columns[x].share * rises[x];
        }
    }
};

/// A line of pixels between two rows. Its loop has no branch, so that a compiler can use vectors.
struct BlendedLine {
    std::vector<float> levels, slopes;  ///< In isolines. The slope is 0 where no isoline can be.
    std::vector<std::int32_t> shades;   ///< Places in the ramp; -1 where the value is not finite.

    explicit BlendedLine(int pixels) : levels(pixels), slopes(pixels), shades(pixels) {}

    void blend(const StretchedRow& above, const StretchedRow& below, float share, const ColourScale& scale,
               const Lens& lens) {
        const float perIsoline = 1 / scale.isolineStep(), low = scale.low, resting = scale.resting();
        const float perPixel = lens.samplesPerPixel,
                    reach = lens.isolineWidth > 0 ? lens.isolineWidth / 2 + 0.51F : 0;
        const float *top = above.values.data(), *bottom = below.values.data();
        const float *riseAbove = above.rises.data(), *riseBelow = below.rises.data();
        float* __restrict levelOf = levels.data(), * __restrict slopeOf = slopes.data();
        std::int32_t* __restrict shadeOf = shades.data();
        for (std::size_t x = 0, end = levels.size(); x < end; ++x) {
            const float along = bottom[x] - top[x], blended = top[x] + share * along;
            const float across = riseAbove[x] + share * (riseBelow[x] - riseAbove[x]);
            const float level = (blended - low) * perIsoline;
            const float slope = std::sqrt(across * across + along * along) * perPixel * perIsoline;
            const float leaves = std::abs(blended - resting) * perIsoline > 0.4F ? slope : 0;
            const float scaled = level * 25.6F, fromZero = scaled > 0 ? scaled : 0;
            const float place = fromZero < 255 ? fromZero : 255;
            const float past = level - static_cast<float>(static_cast<std::int32_t>(place / 25.6F));
            levelOf[x] = level;
            slopeOf[x] = 0.5F - std::abs(past - 0.5F) < reach * slope ? leaves : 0;
            shadeOf[x] = static_cast<std::int32_t>(std::abs(blended) < INFINITY ? place : -1);
        }
    }
};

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
    std::array<std::uint32_t, std::tuple_size_v<Ramp>> ramp{};
    std::ranges::transform(picture.scale.ramp(), ramp.begin(), packed);
    std::vector<Between> columns;
    columns.reserve(lens.pixels);
    for (int x = 0; x < lens.pixels; ++x)
        columns.push_back(between(lens.firstX + static_cast<float>(x) * lens.samplesPerPixel, grid.columns));

    StretchedRow above, below;
    BlendedLine blended(lens.pixels);
    auto pixel = pixels.begin();
    for (int line = 0; line < lens.pixels; ++line) {
        const Between y = between(lens.firstY + static_cast<float>(line) * lens.samplesPerPixel, grid.rows);
        if (below.row == y.low) std::swap(above, below);
        above.take(picture, y.low, columns);
        below.take(picture, y.high, columns);
        blended.blend(above, below, y.share, picture.scale, lens);
        const float* nearest = &(*picture.values)[static_cast<std::size_t>(y.nearest()) * grid.columns];
        for (int x = 0; x < lens.pixels; ++x) {
            const std::uint32_t colour = !lens.showCells && blended.shades[x] >= 0
                                             ? ramp[blended.shades[x]]
                                             : packed(picture.scale.colour(nearest[columns[x].nearest()]));
            *pixel++ = blended.slopes[x] > 0
                           ? underIsoline(colour, isolineCover(blended.levels[x], blended.slopes[x], lens))
                           : colour;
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

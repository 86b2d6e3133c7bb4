#include "core/heat/painting.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace warpglass::heat {
namespace {

bool covers(const Stroke& stroke, Cell cell) {
    const double alongX = stroke.to.column - stroke.from.column, alongY = stroke.to.row - stroke.from.row;
    const double x = cell.column - stroke.from.column, y = cell.row - stroke.from.row;
    const double lengthSquared = std::max(1.0, alongX * alongX + alongY * alongY);
    const double nearest = std::clamp((x * alongX + y * alongY) / lengthSquared, 0.0, 1.0);
    const double offX = x - nearest * alongX, offY = y - nearest * alongY;
    const double radius = std::max(0.5F, stroke.radius);  // Any thinner, and a slanted line has gaps.
    return offX * offX + offY * offY <= radius * radius;
}

/// A stroke is convex, so it meets a row in one run, around the column where it comes nearest.
Run runInRow(const Stroke& stroke, int row, int size) {
    const double rise = stroke.to.row - stroke.from.row;
    const double nearest = rise == 0 ? 0 : std::clamp((row - stroke.from.row) / rise, 0.0, 1.0);
    const auto seed =
        static_cast<int>(std::lround(stroke.from.column + nearest * (stroke.to.column - stroke.from.column)));
    Run run{row, std::clamp(seed, 1, size - 2), std::clamp(seed, 1, size - 2)};
    while (run.end < size - 1 && covers(stroke, {run.end, row})) ++run.end;
    while (run.begin > 1 && covers(stroke, {run.begin - 1, row})) --run.begin;
    return run;
}

}  // namespace

Patch patchOf(const Stroke& stroke, int size) {
    Patch patch{.held = stroke.brush != Brush::Eraser,
                .temperature = stroke.brush == Brush::Heater ? hotWall : coolerTemperature};
    const auto reach = static_cast<int>(std::ceil(stroke.radius));
    const auto [top, bottom] = std::minmax(stroke.from.row, stroke.to.row);
    for (int row = std::max(1, top - reach); row <= std::min(size - 2, bottom + reach); ++row)
        if (const Run run = runInRow(stroke, row, size); run.begin < run.end) patch.runs.push_back(run);
    return patch;
}

void paint(Plate& plate, const Patch& patch) {
    for (const Run& run : patch.runs) {
        const std::size_t first = plate.index({run.begin, run.row});
        std::fill_n(&plate.held[first], run.end - run.begin, patch.held);
        if (patch.held) std::fill_n(&plate.temperature[first], run.end - run.begin, patch.temperature);
    }
}

void scribble(Plate& plate, double fraction, float radius, unsigned seed) {
    std::mt19937 random(seed);
    const auto anywhere = [&] { return 1 + static_cast<int>(random() % (plate.size - 2)); };
    const double length = plate.size / 8.0;
    for (double painted = 0; painted < fraction * std::pow(plate.size - 2, 2);) {
        const Cell from{anywhere(), anywhere()};
        const double angle = static_cast<double>(random() % 360) * std::numbers::pi / 180;
        const Cell to{from.column + static_cast<int>(length * std::cos(angle)),
                      from.row + static_cast<int>(length * std::sin(angle))};
        const Patch patch =
            patchOf({from, to, radius, random() % 2 == 0 ? Brush::Heater : Brush::Cooler}, plate.size);
        for (const Run& run : patch.runs)
            for (int column = run.begin; column < run.end; ++column)
                painted += plate.held[plate.index({column, run.row})] == 0 ? 1 : 0;
        paint(plate, patch);
    }
}

}  // namespace warpglass::heat

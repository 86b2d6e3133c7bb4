#pragma once

#include <vector>

#include "core/heat/plate.hpp"

namespace warpglass::heat {

enum class Brush { Heater, Cooler, Eraser };

/// A straight line with round ends. It covers the cells within `radius` of it.
struct Stroke {
    Cell from, to;
    float radius = 0;
    Brush brush = Brush::Heater;
};

/// Columns [begin, end) of one row.
struct Run {
    int row = 0, begin = 0, end = 0;
};

/// Cells to hold at one temperature, or to set free at whatever temperature they have.
struct Patch {
    std::vector<Run> runs;
    bool held = true;
    float temperature = 0;
};

/// What a stroke does to a plate of this size. The walls are left alone.
Patch patchOf(const Stroke& stroke, int size);

void paint(Plate& plate, const Patch& patch);

inline void paint(Plate& plate, const Stroke& stroke) {
    paint(plate, patchOf(stroke, plate.size));
}

/// Paints seeded random strokes, each an eighth of the plate long, until `fraction` of the cells are held.
void scribble(Plate& plate, double fraction, float radius, unsigned seed);

}  // namespace warpglass::heat

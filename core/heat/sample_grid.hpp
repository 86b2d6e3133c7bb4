#pragma once

#include <cstddef>

#include "core/heat/plate.hpp"

namespace warpglass::heat {

/// Every `stride`th cell of a rectangle of the plate: all that a picture of it needs.
struct SampleGrid {
    Cell first;
    int stride = 1;
    int columns = 0, rows = 0;

    Cell cell(int column, int row) const {
        return {first.column + column * stride, first.row + row * stride};
    }
    std::size_t count() const { return static_cast<std::size_t>(columns) * rows; }
    bool operator==(const SampleGrid&) const = default;
};

/// The square of the plate that is on screen, in cells. Cell (c, r) spans c to c + 1 and r to r + 1.
struct Viewport {
    double left = 0, top = 0, span = 1;
    bool operator==(const Viewport&) const = default;
};

Viewport wholePlate(int size);

/// Magnifies by `factor`, keeping the point (x, y), in fractions of the view, where it is.
Viewport zoomed(Viewport view, double factor, double x, double y, int size);

/// Moves by a number of cells, but not off the plate.
Viewport panned(Viewport view, double columns, double rows, int size);

/// No picture has more samples along a side.
inline constexpr int mostSamplesAcross = 2048;

/// About one sample for each of the `pixels` across the view, and never more than one for each cell.
SampleGrid samplesFor(Viewport view, int pixels, int size);

}  // namespace warpglass::heat

#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/heat/colour_map.hpp"
#include "core/heat/sample_grid.hpp"

namespace warpglass::heat {

/// Samples of a plate, row by row, in the host's memory or in the GPU's.
struct Picture {
    SampleGrid grid;
    ColourScale scale;
    std::shared_ptr<const std::vector<float>> values;
    std::shared_ptr<const float> onDevice;

    bool empty() const { return !values && !onDevice; }
};

/// How a square of pixels looks at a picture. shade() and the OpenGL shader both draw from these numbers.
struct Lens {
    int pixels = 0;
    float firstX = 0, firstY = 0;  ///< The middle of the top left pixel, in samples.
    float samplesPerPixel = 1;
    bool showCells = false;   ///< They are large enough to draw as squares, rather than blend.
    float isolineWidth = 0;   ///< In pixels; 0 for none.
    float flattestSlope = 0;  ///< In isolines per pixel. Flatter ground gets none, or all of it would be one.
};

Lens lensFor(const SampleGrid& grid, Viewport view, int pixels, double pixelRatio, bool isolines);

/// Draws the picture's host values as 0xffRRGGBB, for screens without OpenGL.
void shade(const Picture& picture, const Lens& lens, std::span<std::uint32_t> pixels);

struct IsolineLabel {
    float level = 0;
    double column = 0, row = 0;
    bool operator==(const IsolineLabel&) const = default;
};

/// The cells that placeLabels() needs: a few columns of the grid, so that the picture itself can stay on the
/// GPU.
std::vector<Cell> labelCells(const SampleGrid& grid);

/// At most one label for each level, where its isoline crosses one of those columns with room to spare.
std::vector<IsolineLabel> placeLabels(const SampleGrid& grid, std::span<const float> values,
                                      const ColourScale& scale);

}  // namespace warpglass::heat

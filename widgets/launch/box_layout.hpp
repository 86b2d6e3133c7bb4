#pragma once

#include "widgets/launch/lattice.hpp"

namespace warpglass {

/// Labelled boxes that each hold the same cells: blocks of threads, or SMs with room for blocks.
class BoxLayout {
public:
    struct Cell {
        Index3 box, cell;
    };

    BoxLayout() = default;
    /// A 1D run of cells is wrapped after `wrapCellsAfter`.
    BoxLayout(Dim3 boxes, Dim3 cells, std::uint32_t wrapCellsAfter, WorldSize room);

    const Lattice& boxes() const { return boxes_; }
    const Lattice& cells() const { return cells_; }
    /// The label and the cells of a box that the lattice of boxes places at `box`.
    WorldRect labelIn(const WorldRect& box) const { return {box.x, box.y, box.width, label_}; }
    WorldRect cellsIn(const WorldRect& box) const {
        return {box.x, box.y + label_, box.width, box.height - label_};
    }

    WorldRect rectOf(Cell cell) const;
    std::optional<Cell> cellNear(WorldPoint point) const;
    /// The next cell in a direction, in this box or the next.
    std::optional<Cell> neighbour(Cell from, int right, int down) const;

private:
    Lattice cells_, boxes_;
    Coord label_ = 0;
};

}  // namespace warpglass

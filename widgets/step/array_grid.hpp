#pragma once

#include <cstdint>

#include "widgets/step/sheet.hpp"

namespace warpglass::step {

/// One array as rows of numbers or as a heat map, with the step's reads and writes lit.
class ArrayGrid {
public:
    /// `width` is the room that it will get.
    ArrayGrid(Sheet& sheet, trace::ArrayId array, double width, std::optional<std::uint64_t> rowLength);

    std::uint64_t rowLength() const { return rowLength_; }
    bool isTwoDimensional() const { return isTwoDimensional_; }
    /// What it takes to show every number, or infinity if the rows are too long.
    double heightOfNumbers() const;

    void addNumbers(QRectF area);
    void addHeatMap(QRectF area);

private:
    /// The part that is shown.
    struct Part {
        std::uint64_t firstRow = 0, rows = 0;
        std::uint64_t firstColumn = 0, columns = 0;
    };
    enum Use : std::uint8_t { Read = 1, Written = 2 };

    void findUses();
    std::size_t longestNumber() const;
    double cellWidthNeeded() const;
    std::uint64_t rowCount() const;
    Part choosePart(QRectF& area, std::uint64_t rows, std::uint64_t columns);
    std::vector<trace::Contents> readRows(const Part& part) const;
    void addAxes(const QRectF& grid, const Part& part);
    void addHighlights(const QRectF& grid, const Part& part, bool isHeatMap);

    Sheet& sheet_;
    trace::ArrayId id_;
    const trace::Array& array_;
    double width_;
    std::size_t letters_;
    std::uint64_t rowLength_ = 1;
    bool isTwoDimensional_ = false;
    std::map<std::uint64_t, std::uint8_t> uses_;  ///< By element.
    std::uint64_t focus_ = 0;                     ///< The element to keep in view.
};

}  // namespace warpglass::step

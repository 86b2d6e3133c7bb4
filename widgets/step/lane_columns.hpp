#pragma once

#include <array>

#include "widgets/step/sheet.hpp"

namespace warpglass::step {

using LaneTexts = std::array<QString, lanesPerWarp>;

/// Lanes of a warp side by side, with rows of numbers. Numbers that are wider than a lane take turns on two
/// levels. If that is not enough, only every second, fourth or eighth lane has them, like the marks of a
/// ruler; the selected lane always does.
class LaneColumns {
public:
    /// Gives each of `lanes` a column across `area`, which it narrows to where the columns are. No value is
    /// longer than `letters`.
    LaneColumns(Sheet& sheet, QRectF& area, trace::WarpId warp, trace::LaneMask lanes, std::uint32_t selected,
                std::size_t letters);

    double centreOf(std::uint32_t lane) const { return cellOf(lane, span_).center().x(); }

    /// Each of these takes its row off the top or the bottom of `area`, and gives it.
    QRectF addThreads(QRectF& area, trace::LaneMask running) const;
    QRectF addValues(QRectF& area, Qt::Edge edge, const LaneTexts& values, trace::LaneMask lanes) const;
    /// Where some lanes have no numbers, a cell for each, for links to end at.
    void addRuler(QRectF& area, Qt::Edge edge, trace::LaneMask running) const;

private:
    QRectF cellOf(std::uint32_t lane, const QRectF& row) const;
    /// Its cell, as wide as `columns`.
    QRectF wideCellOf(std::uint32_t lane, const QRectF& row, std::size_t columns) const;
    bool isNumbered(std::uint32_t lane) const;

    Sheet& sheet_;
    trace::WarpId warp_;
    trace::LaneMask lanes_;
    std::uint32_t selected_;
    std::size_t letters_, threadLetters_, columns_;
    std::array<std::size_t, lanesPerWarp> columnOfLane_{};
    std::size_t every_ = 1;  ///< One lane in this many has numbers.
    bool isStaggered_ = false;
    QRectF span_;
};

}  // namespace warpglass::step

#include "widgets/step/lane_columns.hpp"

#include <algorithm>

namespace warpglass::step {
namespace {

QRectF takeEdge(QRectF& area, Qt::Edge edge, double height, double gap) {
    return edge == Qt::TopEdge ? takeTop(area, height, gap) : takeBottom(area, height, gap);
}

}  // namespace

LaneColumns::LaneColumns(Sheet& sheet, QRectF& area, trace::WarpId warp, trace::LaneMask lanes,
                         std::uint32_t selected, std::size_t letters)
    : sheet_(sheet),
      warp_(warp),
      lanes_(lanes),
      selected_(selected),
      letters_(letters),
      threadLetters_(std::to_string(sheet.trace.warps[warp].thread(lanesPerWarp - 1).thread).size()),
      columns_(std::max(emulator::countLanes(lanes), 8U)) {
    std::size_t column = (columns_ - emulator::countLanes(lanes)) / 2;
    emulator::forEachLane(lanes, [&](std::uint32_t lane) { columnOfLane_[lane] = column++; });
    const auto pitch = [&] { return area.width() / static_cast<double>(columns_); };
    if (sheet.fitsNumber(pitch() - 1, threadLetters_) && sheet.fitsNumber(2 * pitch() - 3, letters)) {
        isStaggered_ = static_cast<double>(letters) * sheet.letterWidth() > pitch() - 2;
    } else {
        const std::size_t most = std::max(letters, threadLetters_);
        const double overhang = (static_cast<double>(most) * sheet.letterWidth() - pitch()) / 2;
        area.adjust(std::max(0.0, overhang), 0, -std::max(0.0, overhang - sheet.px(6)), 0);
        every_ = std::max<std::size_t>(2, sheet.columnsForNumber(pitch(), most));
    }
    span_ = area;
}

QRectF LaneColumns::cellOf(std::uint32_t lane, const QRectF& row) const {
    return columnOf({span_.left(), row.top(), span_.width(), row.height()}, columnOfLane_[lane], columns_, 2);
}

QRectF LaneColumns::wideCellOf(std::uint32_t lane, const QRectF& row, std::size_t columns) const {
    const QRectF cell = cellOf(lane, row);
    const double most = static_cast<double>(columns) * (cell.width() + 2) - 2;
    const double needed =
        static_cast<double>(std::max(letters_, threadLetters_)) * sheet_.letterWidth() + sheet_.px(6);
    const double more = ((every_ > 1 ? std::min(most, needed) : most) - cell.width()) / 2;
    return cell.adjusted(-more, 0, more, 0);
}

bool LaneColumns::isNumbered(std::uint32_t lane) const {
    return columnOfLane_[lane] % every_ == columnOfLane_[selected_] % every_;
}

QRectF LaneColumns::addThreads(QRectF& area, trace::LaneMask running) const {
    const QRectF row = takeTop(area, sheet_.px(every_ > 1 ? 22 : 24), 2);
    emulator::forEachLane(lanes_, [&](std::uint32_t lane) {
        if (!isNumbered(lane)) return;
        const QRectF cell = wideCellOf(lane, row, every_);
        sheet_.threadCell(cell, warp_, lane, emulator::hasLane(running, lane),
                          sheet_.numberFont(wideCellOf(selected_, row, every_).width(), threadLetters_));
    });
    return row;
}

QRectF LaneColumns::addValues(QRectF& area, Qt::Edge edge, const LaneTexts& values,
                              trace::LaneMask lanes) const {
    const Theme& theme = sheet_.theme;
    const double twoLevels = std::max(sheet_.px(34), 2 * sheet_.leastNumberPixels() + 4);
    const QRectF row = takeEdge(area, edge, isStaggered_ ? twoLevels : sheet_.px(22), 1);
    const std::size_t columns = isStaggered_ ? 2 : every_;
    const QFont font = sheet_.numberFont(wideCellOf(selected_, row, columns).width(), letters_);
    emulator::forEachLane(lanes & lanes_, [&](std::uint32_t lane) {
        if (!isNumbered(lane)) return;
        QRectF cell = wideCellOf(lane, row, columns);
        if (isStaggered_)
            cell = columnOfLane_[lane] % 2 == 0 ? takeTop(cell, row.height() / 2)
                                                : takeBottom(cell, row.height() / 2 - 1);
        sheet_.picture.add(Picture::Cell{cell, CellLook::Solid, theme.well});
        sheet_.number(cell, values[lane], font, theme.text);
        sheet_.picture.targets.push_back(
            {cell, action::SelectThread{sheet_.trace.warps[warp_].thread(lane)}});
    });
    return row;
}

void LaneColumns::addRuler(QRectF& area, Qt::Edge edge, trace::LaneMask running) const {
    if (every_ == 1) return;
    const double tick = sheet_.px(5);
    const QRectF ticks = takeEdge(area, edge, tick, 0), row = takeEdge(area, edge, sheet_.px(11), 1);
    emulator::forEachLane(lanes_, [&](std::uint32_t lane) {
        const QRectF cell = cellOf(lane, row);
        const trace::ThreadId thread = sheet_.trace.warps[warp_].thread(lane);
        if (isNumbered(lane))
            sheet_.picture.add(
                Picture::Box{{cell.center().x() - 1, ticks.top(), 2, tick}, sheet_.theme.muted});
        sheet_.picture.add(
            Picture::Cell{cell, emulator::hasLane(running, lane) ? CellLook::Solid : CellLook::Hatched,
                          sheet_.warpFill(warp_)});
        sheet_.picture.targets.push_back({cell, action::SelectThread{thread}});
    });
}

}  // namespace warpglass::step

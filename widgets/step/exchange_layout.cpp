#include <algorithm>

#include "core/trace/exchange.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/layouts.hpp"

namespace warpglass::step {
namespace {

using LaneTexts = std::array<std::string, lanesPerWarp>;

/// Values that are wider than a lane take turns on two levels.
void addValues(Sheet& sheet, const QRectF& row, const LaneTexts& values, trace::LaneMask lanes,
               std::uint32_t litLane) {
    const std::size_t letters = std::ranges::max(values, {}, &std::string::size).size();
    const double width = row.width() / lanesPerWarp - 2;
    const bool isStaggered = letters > 2;
    emulator::forEachLane(lanes, [&](std::uint32_t lane) {
        QRectF cell = columnOf(row, lane, lanesPerWarp, 2);
        if (isStaggered)
            cell.adjust(-width / 2 - 1, lane % 2 == 0 ? 0 : cell.height() / 2 + 1, width / 2 + 1,
                        lane % 2 == 0 ? -cell.height() / 2 : 0);
        const bool isLit = lane == litLane;
        sheet.picture.add(Picture::Box{cell, isLit ? sheet.theme.accentFill : sheet.theme.well,
                                       isLit ? sheet.theme.accent : QColor(), sheet.px(3)});
        sheet.number(cell, qs(values[lane]), sheet.numberFont(cell.width(), letters, isLit),
                     sheet.theme.text);
    });
}

}  // namespace

bool layOutExchange(Sheet& sheet) {
    const trace::WarpId warp = sheet.selection.warp();
    const auto exchange =
        sheet.selection.cursor().warp() == warp ? trace::exchangeIn(sheet.trace, sheet.span) : std::nullopt;
    if (!exchange || exchange->received[emulator::firstLane(exchange->lanes)].empty()) return false;

    const std::uint32_t selected = sheet.selection.lane();
    sheet.heading(
        tr("The lanes of %1 pass values to each other").arg(qs(trace::warpName(sheet.trace, warp))));
    // The line's own variables go underneath.
    QRectF area = takeTop(sheet.area, std::min(sheet.area.height(), sheet.px(170)), sheet.px(8));
    QRectF margin = takeLeft(area, sheet.px(54));
    takeRight(area, sheet.px(10));
    const QRectF threads = takeTop(area, sheet.px(24), 2), given = takeTop(area, sheet.px(32)),
                 got = takeBottom(area, sheet.px(32));
    sheet.caption(takeTop(margin, sheet.px(24), 2), tr("thread"));
    sheet.caption(takeTop(margin, sheet.px(32)), tr("gives"));
    sheet.caption(takeBottom(margin, sheet.px(32)), tr("gets"));

    const QFont font = sheet.numberFont(threads.width() / lanesPerWarp - 2,
                                        std::to_string(sheet.trace.warps[warp].thread(31).thread).size());
    emulator::forEachLane(sheet.trace.warps[warp].threads, [&](std::uint32_t lane) {
        sheet.threadCell(columnOf(threads, lane, lanesPerWarp, 2), warp, lane,
                         emulator::hasLane(exchange->lanes, lane), font);
    });
    const auto xOf = [&](std::uint32_t lane) { return columnOf(area, lane, lanesPerWarp, 2).center().x(); };
    const std::string& common = exchange->received[emulator::firstLane(exchange->lanes)];
    const bool isOneResult = !exchange->isShuffle() && std::ranges::count(exchange->received, common) ==
                                                           emulator::countLanes(exchange->lanes);
    emulator::forEachLane(exchange->lanes, [&](std::uint32_t lane) {
        const bool moves = isOneResult ? exchange->offered[lane] != "0" : exchange->from[lane] != lane;
        const QColor colour = lane == selected ? sheet.theme.accent
                              : moves          ? sheet.theme.muted
                                               : sheet.theme.border;
        sheet.link({xOf(exchange->from[lane]), area.top()},
                   {isOneResult ? area.center().x() : xOf(lane), area.bottom()}, colour,
                   lane == selected ? 3 : 1.2);
    });
    addValues(sheet, given, exchange->offered, exchange->lanes, exchange->from[selected]);
    if (isOneResult)
        sheet.chip(got, tr("every lane: ") + qs(common), ChipLook::Chosen);
    else
        addValues(sheet, got, exchange->received, exchange->lanes, selected);
    return true;
}

}  // namespace warpglass::step

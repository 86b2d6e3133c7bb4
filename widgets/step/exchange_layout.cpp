#include <algorithm>

#include "core/trace/exchange.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/lane_columns.hpp"
#include "widgets/step/layouts.hpp"

namespace warpglass::step {
namespace {

LaneTexts textsOf(const std::array<std::string, lanesPerWarp>& values) {
    LaneTexts texts;
    std::ranges::transform(values, texts.begin(), qs);
    return texts;
}

}  // namespace

bool layOutExchange(Sheet& sheet) {
    const trace::WarpId warp = sheet.selection.warp();
    const auto exchange =
        sheet.selection.cursor().warp() == warp ? trace::exchangeIn(sheet.trace, sheet.span) : std::nullopt;
    if (!exchange || exchange->received[emulator::firstLane(exchange->lanes)].empty()) return false;

    const std::uint32_t selected = sheet.selection.lane();
    sheet.heading(StepText::tr("The lanes of %1 pass values to each other")
                      .arg(qs(trace::warpName(sheet.trace, warp))));
    // The line's own variables go underneath.
    QRectF area = takeTop(sheet.area, std::min(sheet.area.height(), sheet.px(170)), sheet.px(8));
    const double margin =
        sheet.captionWidth({StepText::tr("thread"), StepText::tr("gives"), StepText::tr("gets")}) +
        sheet.px(6);
    takeLeft(area, margin);
    takeRight(area, sheet.px(10));
    const std::string& common = exchange->received[emulator::firstLane(exchange->lanes)];
    const bool isOneResult = !exchange->isShuffle() && std::ranges::count(exchange->received, common) ==
                                                           emulator::countLanes(exchange->lanes);
    const LaneTexts given = textsOf(exchange->offered), got = textsOf(exchange->received);
    const qsizetype letters = std::max(std::ranges::max(given, {}, &QString::size).size(),
                                       isOneResult ? 0 : std::ranges::max(got, {}, &QString::size).size());
    const LaneColumns columns(sheet, area, warp, sheet.trace.warps[warp].threads, selected, letters);
    const auto name = [&](const QRectF& row, const QString& text) {
        sheet.caption({0, row.top(), margin, row.height()}, text);
    };
    name(columns.addThreads(area, exchange->lanes), StepText::tr("thread"));
    name(columns.addValues(area, Qt::TopEdge, given, exchange->lanes), StepText::tr("gives"));
    columns.addRuler(area, Qt::TopEdge, exchange->lanes);
    if (isOneResult) {
        const QRectF row = takeBottom(area, sheet.px(32));
        name(row, StepText::tr("gets"));
        sheet.chip(row, StepText::tr("every lane: %1").arg(qs(common)), ChipLook::Chosen);
    } else {
        name(columns.addValues(area, Qt::BottomEdge, got, exchange->lanes), StepText::tr("gets"));
        columns.addRuler(area, Qt::BottomEdge, exchange->lanes);
    }
    const auto xOf = [&](std::uint32_t lane) { return columns.centreOf(lane); };
    emulator::forEachLane(exchange->lanes, [&](std::uint32_t lane) {
        const bool moves = isOneResult ? exchange->offered[lane] != "0" : exchange->from[lane] != lane;
        const QColor colour = lane == selected ? sheet.theme.accent
                              : moves          ? sheet.theme.muted
                                               : sheet.theme.border;
        sheet.link({xOf(exchange->from[lane]), area.top()},
                   {isOneResult ? area.center().x() : xOf(lane), area.bottom()}, colour,
                   lane == selected ? 3 : 1.2);
    });
    return true;
}

}  // namespace warpglass::step

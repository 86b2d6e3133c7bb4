#include <algorithm>

#include "core/trace/warp_state.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/layouts.hpp"

namespace warpglass::step {
namespace {

using emulator::countLanes;
using emulator::hasLane;

/// More warps get more columns and thinner rows, so that the card stays low.
struct WarpGrid {
    explicit WarpGrid(std::uint64_t warps)
        : columns(warps <= 4    ? 1
                  : warps <= 12 ? 2
                                : 4),
          rows((warps + columns - 1) / columns),
          pitch(rows <= 4   ? 27
                : rows <= 6 ? 19
                            : 15) {}

    std::uint64_t columns;
    std::uint64_t rows;
    double pitch;
};

QString statusOf(const Sheet& sheet, const trace::WarpState& state, std::uint64_t columns) {
    const auto line = [&](emulator::LineId id) { return sheet.trace.lines[id].line; };
    const auto pick = [&](const QString& wide, const QString& narrow, const QString& tiny) {
        return columns == 1 ? wide : columns == 2 ? narrow : tiny;
    };
    if (state.exited == state.threads) return pick(tr("finished"), tr("finished"), tr("done"));
    if (state.waiting != 0 && (state.running & ~state.waiting) == 0)
        return pick(tr("waits at line %1"), tr("waits at %1"), tr("wait %1")).arg(line(state.waitLine));
    if (state.running != 0) {
        const QString here = tr("line %1").arg(sheet.trace.lineAt(sheet.trace.anchorOf(sheet.span)).line);
        return columns > 1 ? here
                           : tr("%1, %2 of %3")
                                 .arg(here)
                                 .arg(countLanes(state.running))
                                 .arg(countLanes(state.threads));
    }
    if (!state.started) return pick(tr("not started"), tr("not started"), tr("not yet"));
    if (state.next.empty()) return tr("stopped");
    return pick(tr("next: line %1"), tr("next: %1"), tr("next %1")).arg(line(state.next.front().line));
}

Picture::Cell laneCell(const Sheet& sheet, const QRectF& rect, trace::WarpId warp,
                       const trace::WarpState& state, std::uint32_t lane) {
    const QColor fill = sheet.warpFill(warp);
    if (!hasLane(state.threads, lane)) return {rect, CellLook::Dashed, sheet.theme.faint};
    if (hasLane(state.exited, lane)) return {rect, CellLook::Solid, sheet.theme.well};
    if (hasLane(state.waiting, lane)) return {rect, CellLook::Hatched, fill};
    if (hasLane(state.running, lane)) return {rect, CellLook::Solid, fill};
    if (state.running != 0) return {rect, CellLook::Hatched, fill};
    return {rect, CellLook::Solid, sheet.theme.faded(fill)};
}

void addWarpRow(Sheet& sheet, QRectF row, trace::WarpId id, std::uint64_t columns) {
    const trace::Warp& warp = sheet.trace.warps[id];
    const trace::WarpState state = trace::warpStateAt(sheet.trace, id, sheet.span);
    const Theme& theme = sheet.theme;
    const bool isSelected = id == sheet.selection.warp();
    QFont nameFont = isSelected ? theme.boldFont(TextRole::CodeSmall) : theme.font(TextRole::CodeSmall);
    QFont statusFont = state.running != 0 ? theme.boldFont(TextRole::Caption) : theme.font(TextRole::Caption);
    if (columns > 2) {
        nameFont.setPixelSize(theme.px(12));
        statusFont.setPixelSize(theme.px(12));
    }
    sheet.picture.targets.push_back({row, action::SelectThread{warp.thread(0)}});
    sheet.text(takeLeft(row, sheet.px(columns == 1   ? 62
                                      : columns == 2 ? 20
                                                     : 17)),
               columns == 1 ? tr("warp %1").arg(warp.index) : QString::number(warp.index), nameFont,
               theme.text);
    sheet.text(takeRight(row,
                         sheet.px(columns == 1   ? 126
                                  : columns == 2 ? 80
                                                 : 47),
                         sheet.px(columns == 1 ? 12 : 5)),
               statusOf(sheet, state, columns), statusFont, state.running != 0 ? theme.text : theme.muted);

    const double gap = columns == 1 ? sheet.px(2) : columns == 2 ? 1 : 0;
    // Lanes too thin to be hatched one by one are drawn as runs.
    for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
        const QRectF rect = columnOf(row, lane, lanesPerWarp, gap);
        const Picture::Cell cell = laneCell(sheet, rect, id, state, lane);
        auto* run = gap == 0 && lane > 0 ? std::get_if<Picture::Cell>(&sheet.picture.marks.back()) : nullptr;
        if (run != nullptr && run->look == cell.look && run->colour == cell.colour)
            run->rect.setRight(rect.right());
        else
            sheet.picture.add(cell);
        if (hasLane(warp.threads, lane))
            sheet.picture.targets.push_back({rect, action::SelectThread{warp.thread(lane)}});
    }
    if (isSelected)
        sheet.picture.add(Picture::Ring{columnOf(row, sheet.selection.lane(), lanesPerWarp, gap)});
}

}  // namespace

double heightOfWarps(std::uint64_t warps, const Theme& theme) {
    const WarpGrid grid(warps);
    return static_cast<double>(grid.rows) * theme.px(grid.pitch) + 2;
}

void layOutWarps(Sheet& sheet) {
    const std::uint64_t warps = warpsPerBlock(sheet.trace.config.block);
    const WarpGrid grid(warps);
    const trace::WarpId first = sheet.selection.warp() - sheet.trace.warps[sheet.selection.warp()].index;
    const double pitch = sheet.px(grid.pitch);
    for (std::uint32_t index = 0; index < warps; ++index) {
        const QRectF column = columnOf(sheet.area, index / grid.rows, grid.columns, sheet.px(8));
        const double top = column.top() + pitch * static_cast<double>(index % grid.rows) + 1;
        addWarpRow(sheet, {column.left(), top, column.width(), pitch - sheet.px(grid.rows <= 4 ? 4 : 3)},
                   first + index, grid.columns);
    }
}

}  // namespace warpglass::step

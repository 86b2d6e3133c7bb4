#include <algorithm>
#include <cmath>

#include "core/trace/warp_state.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/layouts.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::step {
namespace {

using trace::PathGraph;

class PathsLayout {
public:
    explicit PathsLayout(Sheet& sheet) : sheet_(sheet), warp_(sheet.selection.warp()), pitch_(sheet.px(25)) {
        QRectF titles = takeTop(sheet.area, sheet.px(18));
        const auto rows = static_cast<std::uint32_t>(std::max(1.0, sheet.area.height() / pitch_));
        graph_ = trace::pathsAround(sheet.trace, warp_, sheet.span.end, rows);
        QRectF rest = sheet.area;
        rails_ = takeLeft(rest, sheet.px(isProjected() ? 54 : 76), sheet.px(4));
        const double lanePitch = std::floor(rest.width() * (isProjected() ? 0.33 : 0.42) / lanesPerWarp);
        lanes_ = takeLeft(rest, std::max(lanePitch, 2.0) * lanesPerWarp - 1, sheet.px(8));
        counts_ = takeLeft(rest, sheet.captionWidth({"30"}), sheet.px(8));
        int lastLine = 10;
        for (const PathGraph::Node& node : graph_.nodes)
            lastLine = std::max(lastLine, sheet.trace.lines[lineOf(node)].line);
        const double digits = widthOf(QString::number(lastLine), sheet.theme.font(TextRole::CodeSmall));
        numbers_ = takeLeft(rest, digits + sheet.px(isProjected() ? 2 : 14), sheet.px(8));
        code_ = rest;
        sheet.caption({QPointF(lanes_.left(), titles.top()), QPointF(counts_.right(), titles.bottom())},
                      StepText::tr("lanes"), alignRight);
        titles.setLeft(numbers_.right() - digits);
        sheet.caption(titles, StepText::tr("line"));
    }

    void add() {
        if (graph_.current >= 0) {
            const QRectF row = rowOf(sheet_.area, graph_.current).adjusted(0, -sheet_.px(3), 0, sheet_.px(3));
            sheet_.picture.add(Picture::Box{row, sheet_.theme.accentFill, {}, sheet_.px(4)});
        }
        for (const PathGraph::Edge& edge : graph_.edges) addEdge(edge);
        for (int node = 0; node < std::ssize(graph_.nodes); ++node) addNode(node);
    }

private:
    emulator::LineId lineOf(const PathGraph::Node& node) const {
        return sheet_.trace.instructions[sheet_.trace.lineSteps[node.lineStep].anchor].line;
    }

    QRectF rowOf(const QRectF& column, int node) const {
        return {column.left(), column.top() + node * pitch_ + sheet_.px(3), column.width(),
                pitch_ - sheet_.px(7)};
    }

    QPointF pointOf(std::uint32_t track, double node) const {
        const double spacing =
            std::min(sheet_.px(26), (rails_.width() - sheet_.px(24)) / std::max(graph_.tracks - 1, 1U));
        return {rails_.left() + sheet_.px(14) + track * spacing,
                rowOf(rails_, 0).center().y() + node * pitch_};
    }

    QColor inkAt(int node) const {
        return node <= graph_.current ? sheet_.theme.ink(sheet_.trace.warps[warp_].index)
                                      : sheet_.theme.faint;
    }

    /// As thick as it has lanes. It bends to its own track, and back, within a row.
    void addEdge(const PathGraph::Edge& edge) {
        const int last = static_cast<int>(graph_.nodes.size()) - 1;
        const double width = 1.5 + 4.0 * emulator::countLanes(edge.lanes) / lanesPerWarp;
        const double top = std::max<double>(edge.from, -0.45),
                     bottom = std::min<double>(edge.to, last + 0.45);
        const double bend = std::min(0.9, (bottom - top) / 2);
        const std::uint32_t fromTrack = edge.from >= 0 ? graph_.nodes[edge.from].track : edge.track;
        const std::uint32_t toTrack = edge.to <= last ? graph_.nodes[edge.to].track : edge.track;
        const QColor ink = inkAt(edge.to);
        if (edge.to - edge.from == 1)
            return sheet_.link(pointOf(fromTrack, top), pointOf(toTrack, bottom), ink, width);
        sheet_.link(pointOf(fromTrack, top), pointOf(edge.track, top + bend), ink, width);
        sheet_.link(pointOf(edge.track, top + bend), pointOf(edge.track, bottom - bend), ink, width);
        sheet_.link(pointOf(edge.track, bottom - bend), pointOf(toTrack, bottom), ink, width);
    }

    void addNode(int index) {
        const PathGraph::Node& node = graph_.nodes[index];
        const Theme& theme = sheet_.theme;
        const bool hasRun = index <= graph_.current;
        const double radius = sheet_.px(6);
        const QRectF dot(pointOf(node.track, index) - QPointF(radius, radius),
                         QSizeF(2 * radius, 2 * radius));
        sheet_.picture.add(
            Picture::Box{dot, hasRun ? inkAt(index) : theme.card, inkAt(index), radius, sheet_.px(2)});

        const QColor fill = hasRun ? sheet_.warpFill(warp_) : mix(theme.card, sheet_.warpFill(warp_), 0.5);
        for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane) {
            const QRectF rect = columnOf(rowOf(lanes_, index), lane, lanesPerWarp, 1);
            if (emulator::hasLane(node.lanes, lane))
                sheet_.picture.add(Picture::Cell{rect, CellLook::Solid, fill});
            else if (emulator::hasLane(sheet_.trace.warps[warp_].threads & ~node.exited, lane))
                sheet_.picture.add(
                    Picture::Cell{rect, hasRun ? CellLook::Hatched : CellLook::Solid, theme.well});
        }

        const emulator::LineId line = lineOf(node);
        const QFont font =
            index == graph_.current ? theme.boldFont(TextRole::CodeSmall) : theme.font(TextRole::CodeSmall);
        const QColor ink = hasRun ? theme.text : theme.muted;

        sheet_.text(rowOf(counts_, index), QString::number(emulator::countLanes(node.lanes)),
                    theme.font(TextRole::Caption), theme.muted, alignRight);
        sheet_.text(rowOf(numbers_, index), QString::number(sheet_.trace.lines[line].line), font, theme.muted,
                    alignRight);
        sheet_.text(rowOf(code_, index), qs(sheet_.trace.lineTexts[line]).remove("__global__ void "), font,
                    ink);
        sheet_.picture.targets.push_back(
            {rowOf(sheet_.area, index).adjusted(0, -sheet_.px(3), 0, sheet_.px(3)),
             action::GoToLineStep{node.lineStep}});
    }

    Sheet& sheet_;
    trace::WarpId warp_;
    double pitch_;
    PathGraph graph_;
    QRectF rails_, lanes_, counts_, numbers_, code_;
};

}  // namespace

void layOutPaths(Sheet& sheet) {
    sheet.heading(StepText::tr("The lanes of %1 at each step; time runs down")
                      .arg(qs(trace::warpName(sheet.trace, sheet.selection.warp()))));
    PathsLayout(sheet).add();
}

}  // namespace warpglass::step

#include "widgets/measure/schedule_view.hpp"

#include <QPainter>

#include "core/base/say.hpp"
#include "widgets/common/painting.hpp"
#include "widgets/common/plot.hpp"

namespace warpglass {

void ScheduleView::setSchedule(measure::Schedule schedule, int warps) {
    schedule_ = std::move(schedule);
    warps_ = warps;
    setAccessibleName(
        QString::fromStdString(sayCount(warps, "Timeline of {} warp", "Timeline of {} warps", warps)));
    update();
}

QSize ScheduleView::minimumSizeHint() const {
    return {theme().px(380), theme().px(220)};
}

void ScheduleView::paint(QPainter& painter, const Theme& theme) const {
    if (warps_ == 0) return;
    const QFont font = theme.font(TextRole::Caption);
    const double line = theme.px(20);
    paintLegend(painter, {0, 0, 1.0 * width(), line},
                {{CellLook::Solid, theme.fill(0), tr("issuing")},
                 {CellLook::Hatched, theme.fill(0), tr("waiting for memory")},
                 {CellLook::Dashed, theme.muted, tr("ready")}},
                theme);
    const double names =
        QFontMetricsF(theme.boldFont(TextRole::Caption)).horizontalAdvance(tr("Scheduler")) + theme.gap();
    const QRectF area = QRectF(rect()).adjusted(names, 1.5 * line, -theme.px(20), -2 * line);
    const double pitch = std::min<double>(theme.px(72), area.height() / (warps_ + 1.5));
    const auto xOf = [&](double cycle) {
        return area.left() + area.width() * std::min(cycle / schedule_.cycles, 1.0);
    };
    // The scheduler's row is -1.
    const auto span = [&](int row, int from, int to) {
        return QRectF(xOf(from), area.top() + (row < 0 ? 0 : row + 1.5) * pitch, xOf(to) - xOf(from),
                      0.85 * pitch);
    };
    for (int row = -1; row < warps_; ++row) {
        const QRectF track = span(row, 0, schedule_.cycles);
        if (row < 0 || pitch >= theme.px(14) || row % 2 == 0)
            paintText(painter, {0, track.top(), area.left(), track.height()},
                      Qt::AlignVCenter | Qt::TextDontClip, row < 0 ? tr("Scheduler") : tr("Warp %1").arg(row),
                      row < 0 ? theme.boldFont(TextRole::Caption) : font, theme.text);
    }

    const auto fill = [&](const QRectF& rect, CellLook look, const QColor& colour, const QString& text = {}) {
        if (rect.width() <= 0) return;
        paintCell(painter, rect.adjusted(0, 0, -std::min(1.0, rect.width() / 4), 0), look, colour, theme);
        if (QFontMetricsF(font).horizontalAdvance(text) + 4 < rect.width() && rect.height() >= theme.px(14))
            paintText(painter, rect, Qt::AlignCenter, text, font,
                      colour == theme.well ? theme.muted : theme.onFill);
    };
    int free = 0;
    for (const measure::Turn& turn : schedule_.turns) {
        const QColor colour = theme.fill(turn.warp);
        fill(span(-1, free, turn.start), CellLook::Solid, theme.well, tr("idle"));
        fill(span(-1, turn.start, turn.stall), CellLook::Solid, colour, QString::number(turn.warp));
        fill(span(turn.warp, turn.ready, turn.start), CellLook::Dashed, theme.muted);
        fill(span(turn.warp, turn.start, turn.stall), CellLook::Solid, colour);
        fill(span(turn.warp, turn.stall, turn.loaded), CellLook::Hatched, colour);
        free = turn.stall;
    }
    fill(span(-1, free, schedule_.cycles), CellLook::Solid, theme.well, tr("idle"));

    const double axis = area.top() + (warps_ + 1.5) * pitch + 2;
    painter.setPen(QPen(theme.faint, 1));
    painter.drawLine(QLineF(area.left(), axis, area.right(), axis));
    for (const double tick :
         fitAxis({}, {1.0 * schedule_.cycles}, static_cast<int>(area.width() / theme.px(70)), false).ticks)
        paintText(painter, {xOf(tick) - 2 * line, axis, 4 * line, line}, Qt::AlignCenter, roundedText(tick),
                  font, theme.muted);
    paintText(painter, {area.left(), axis + line - 2, area.width(), line}, Qt::AlignCenter,
              tr("Time (cycles)"), theme.boldFont(TextRole::Caption), theme.muted);
}

}  // namespace warpglass

#include "widgets/common/plot_layout.hpp"

#include <QPainter>
#include <algorithm>

#include "widgets/common/painting.hpp"

namespace warpglass {
namespace {

QString tickWording(const PlotAxis& axis, double value) {
    return axis.wording ? axis.wording(value) : roundedText(value);
}

bool isOnPlot(QPointF point) {
    return std::isfinite(point.x()) && std::isfinite(point.y());
}

/// Pushes the labels of one column apart, and keeps them above `floor`.
void spreadLabels(std::vector<QRectF*> column, double floor) {
    std::ranges::stable_sort(column, {}, &QRectF::top);
    double edge = 0;
    for (QRectF* label : column) {
        label->moveTop(std::max(label->top(), edge));
        edge = label->bottom();
    }
    edge = floor;
    std::ranges::reverse(column);
    for (QRectF* label : column) {
        label->moveBottom(std::min(label->bottom(), edge));
        edge = label->top();
    }
}

/// Each at the height where its line ends.
std::vector<QRectF> placeLineLabels(const Plot& plot, const PlotLayout& layout, QRectF label) {
    std::vector<QRectF> labels(plot.lines.size(), label);
    std::vector<QRectF*> inMargin, atPoints;
    for (std::size_t index = 0; index < labels.size(); ++index) {
        const std::vector<PlotPoint>& points = plot.lines[index].points;
        QPointF end = layout.frame.bottomRight();
        for (const PlotPoint& point : points)
            if (const QPointF at = layout.place(point.x, point.y); isOnPlot(at)) end = at;
        // A lone point has no line to lead the eye to the margin.
        const bool isAtPoint = points.size() == 1 && end.x() < layout.area.center().x();
        if (isAtPoint)
            labels[index].moveTopLeft(end + QPointF(label.height() / 2, 0));
        else
            labels[index].moveTop(end.y() - label.height() / 2);
        if (!plot.lines[index].name.isEmpty()) (isAtPoint ? atPoints : inMargin).push_back(&labels[index]);
    }
    spreadLabels(inMargin, layout.frame.bottom() + label.height() / 2);
    spreadLabels(atPoints, layout.frame.bottom());
    return labels;
}

void paintPlotAxes(QPainter& painter, const Plot& plot, const PlotLayout& layout, const Theme& theme) {
    const QRectF& frame = layout.frame;
    const double line = theme.px(18);
    const auto write = [&](const QRectF& rect, int flags, const QString& text, bool bold = false) {
        paintText(painter, rect, flags | Qt::AlignVCenter | Qt::TextDontClip, text,
                  bold ? theme.boldFont(TextRole::Caption) : theme.font(TextRole::Caption), theme.muted);
    };
    for (const double tick : layout.y.ticks) {
        const double y = std::floor(layout.place(1, tick).y()) + 0.5;
        painter.setPen(QPen(theme.border, 1));
        painter.drawLine(QLineF(frame.left(), y, frame.right(), y));
        write({0, y - line / 2, frame.left() - theme.px(6), line}, Qt::AlignRight, tickWording(plot.y, tick));
    }
    painter.setPen(QPen(theme.faint, 1));
    painter.drawLine(QLineF(frame.bottomLeft(), frame.bottomRight()).translated(0, 0.5));
    if (!plot.x.endText.isEmpty()) {
        const QRectF below(frame.left(), frame.bottom() + theme.px(5), frame.width(), line);
        write(below, Qt::AlignLeft, roundedText(0));
        write(below, Qt::AlignRight, plot.x.endText);
    }
    for (const double tick : layout.x.ticks) {
        const double x = layout.place(tick, 1).x();
        painter.setPen(QPen(theme.faint, 1));
        painter.drawLine(QLineF(x, frame.bottom(), x, frame.bottom() + theme.px(4)));
        write({x - line, frame.bottom() + theme.px(5), 2 * line, line}, Qt::AlignHCenter,
              tickWording(plot.x, tick));
    }
    write({0, 0, frame.right(), line}, Qt::AlignLeft, plot.y.title, true);
    write({frame.left(), frame.bottom() + theme.px(6) + line, frame.width(), line}, Qt::AlignHCenter,
          plot.x.title, true);
}

void paintPlotLine(QPainter& painter, const PlotLine& line, const PlotLayout& layout, const Theme& theme) {
    const bool isGuide = line.look == LineLook::Guide;
    const QColor ink = isGuide ? theme.muted : theme.ink(line.ink);
    QPolygonF path;
    for (const PlotPoint& point : line.points) {
        const QPointF at = layout.place(point.x, point.y);
        if (!isOnPlot(at)) continue;
        if (line.look == LineLook::Bars)
            painter.fillRect(
                QRectF(at.x() - layout.barWidth / 2, at.y(), layout.barWidth, layout.frame.bottom() - at.y()),
                theme.fill(line.ink));
        if (const QLineF spread(layout.place(point.x, point.low), layout.place(point.x, point.high));
            isOnPlot(spread.p1()) && isOnPlot(spread.p2())) {
            const auto inside = [&](double y) {
                return std::clamp(y, layout.frame.top(), layout.frame.bottom());
            };
            painter.setPen(QPen(ink, 1.2 * theme.scale));
            painter.drawLine(QLineF(at.x(), inside(spread.y1()), at.x(), inside(spread.y2())));
        }
        const bool adds =
            line.look != LineLook::Plain || path.isEmpty() || (at - path.back()).manhattanLength() >= 2;
        if (adds || &point == &line.points.back()) path << at;
    }
    if (line.look == LineLook::Bars || path.isEmpty()) return;
    painter.setPen(QPen(ink, (isGuide ? 1.5 : 2.2) * theme.scale,
                        isGuide       ? Qt::DotLine
                        : line.dashed ? Qt::DashLine
                                      : Qt::SolidLine,
                        Qt::FlatCap, Qt::BevelJoin));
    painter.drawPolyline(path);
    if (isGuide || (line.look == LineLook::Plain && line.name.isEmpty() && path.size() > 1)) return;
    painter.setPen(QPen(ink, 1.5 * theme.scale));
    painter.setBrush(line.dashed ? theme.card : ink);
    for (const QPointF& at : line.look == LineLook::Marked ? path : QPolygonF{path.back()})
        painter.drawEllipse(at, 3 * theme.scale, 3 * theme.scale);
}

}  // namespace

PlotLayout layOutPlot(const Plot& plot, QSizeF size, const Theme& theme) {
    const QFontMetricsF metrics(theme.font(TextRole::Caption));
    const double line = theme.px(18);
    std::vector<double> xs, ys;
    double names = 0, bars = 0;
    for (const PlotLine& each : plot.lines) {
        for (const PlotPoint& point : each.points) {
            xs.push_back(point.x);
            ys.push_back(point.y);
        }
        names = std::max(names, metrics.horizontalAdvance(each.name));
        if (each.look == LineLook::Bars) bars = std::max(bars, static_cast<double>(each.points.size()));
    }
    names = std::min(names + 1, size.width() * 0.42);

    PlotLayout layout;
    const double top = std::floor(line / 2 + (plot.y.title.isEmpty() ? 0 : line + theme.px(4)));
    const double bottom =
        std::max(top + 1, size.height() - theme.px(6) - (plot.x.title.isEmpty() ? 1 : 2) * line);
    layout.y =
        fitAxis(plot.y, ys, std::clamp(static_cast<int>((bottom - top) / (1.5 * line)) + 1, 3, 9), true);
    double left = 0;
    for (const double tick : layout.y.ticks)
        left = std::max(left, metrics.horizontalAdvance(tickWording(plot.y, tick)));
    left += theme.px(8);
    const double right = std::max(left + 1, size.width() - std::max(names + theme.px(12), 1.2 * line));
    layout.frame = QRectF(QPointF(left, top), QPointF(right, bottom));
    const double pitch = bars > 0 ? layout.frame.width() / bars : 0;
    layout.barWidth = 0.7 * pitch;
    layout.area = layout.frame.adjusted(pitch / 2, 0, -pitch / 2, 0);
    layout.x =
        fitAxis(plot.x, xs, std::max(3, static_cast<int>(layout.area.width() / theme.px(62)) + 1), false);
    if (!plot.x.endText.isEmpty()) layout.x.ticks.clear();
    layout.labels = placeLineLabels(plot, layout, {right + theme.px(11), 0, names, 0.95 * line});
    return layout;
}

void paintPlot(QPainter& painter, const Plot& plot, const PlotLayout& layout, std::optional<double> selectedX,
               const Theme& theme) {
    paintPlotAxes(painter, plot, layout, theme);
    const QFont font = theme.font(TextRole::Caption);
    for (std::size_t index = 0; index < plot.lines.size(); ++index) {
        const PlotLine& line = plot.lines[index];
        const QRectF& label = layout.labels[index];
        paintPlotLine(painter, line, layout, theme);
        paintText(painter, label, Qt::AlignVCenter | Qt::TextDontClip,
                  QFontMetricsF(font).elidedText(line.name, Qt::ElideRight, label.width()), font,
                  line.look == LineLook::Guide ? theme.muted : theme.ink(line.ink));
    }
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(theme.text, 2 * theme.scale));
    for (const PlotLine& line : plot.lines)
        for (const PlotPoint& point : line.points)
            if (line.look != LineLook::Guide && point.x == selectedX &&
                isOnPlot(layout.place(point.x, point.y)))
                painter.drawEllipse(layout.place(point.x, point.y), 6.5 * theme.scale, 6.5 * theme.scale);
}

}  // namespace warpglass

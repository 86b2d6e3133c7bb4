#include "widgets/heat/line_plot.hpp"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "widgets/common/painting.hpp"
#include "widgets/heat/plate_marks.hpp"

namespace warpglass::heat {
namespace {

/// Not finite for what the axis cannot show.
double onAxis(const PlotContent& content, double value) {
    return content.logarithmic ? std::log10(value) : value;
}

QString tickText(const PlotContent& content, double at) {
    if (!content.logarithmic) return degrees(at, 0);
    const int power = qRound(at);
    return std::abs(power) <= 4 ? QString::number(std::pow(10, power), 'f', std::max(0, -power))
                                : QString("1e%1").arg(power).replace('-', QChar(0x2212));
}

/// Maps values to a rectangle, and draws in it.
struct PlotPainter {
    QPainter& painter;
    const Theme& theme;
    const PlotContent& content;
    PlotAxis axis;
    QRectF area;
    double line;  ///< The height of a label.

    double yOf(double at) const {
        return area.bottom() - (at - axis.low) / (axis.high - axis.low) * area.height();
    }

    void text(const QRectF& rect, int flags, const QString& words, const QColor& colour) const {
        paintText(painter, rect, flags | Qt::AlignVCenter, words, theme.font(TextRole::Caption), colour);
    }

    void drawAxes() const {
        for (int tick = 0; tick <= qRound((axis.high - axis.low) / axis.step); ++tick) {
            const double at = axis.low + tick * axis.step, y = std::floor(yOf(at)) + 0.5;
            painter.setPen(QPen(theme.border, 1));
            painter.drawLine(QLineF(area.left(), y, area.right(), y));
            text({0, y - line / 2, area.left() - theme.px(6), line}, Qt::AlignRight, tickText(content, at),
                 theme.muted);
        }
        const QRectF below(area.left(), area.bottom() + theme.px(3), area.width(), line);
        text(below, Qt::AlignLeft, QStringLiteral("0"), theme.muted);
        text(below, Qt::AlignRight, content.xEnd, theme.muted);
        if (!content.goal) return;
        const double y = yOf(onAxis(content, *content.goal));
        painter.setPen(QPen(theme.muted, 1.2, Qt::DotLine));
        painter.drawLine(QLineF(area.left(), y, area.right(), y));
        text({area.left() + theme.px(6), y - line, area.width(), line}, Qt::AlignLeft, content.goalName,
             theme.muted);
    }

    /// Gives the height at which the line ends.
    double drawLine(const PlotSeries& series, double lastX) const {
        QPolygonF points;
        for (const QPointF& point : series.points) {
            const QPointF at(area.left() + point.x() / lastX * area.width(), yOf(onAxis(content, point.y())));
            const bool adds = points.isEmpty() || (at - points.back()).manhattanLength() >= 3;
            if (std::isfinite(at.y()) && (adds || &point == &series.points.back())) points << at;
        }
        if (points.isEmpty()) return area.bottom();
        painter.setPen(QPen(theme.ink(series.ink), 2.2 * theme.scale,
                            series.dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap, Qt::BevelJoin));
        painter.drawPolyline(points);
        painter.setPen(QPen(theme.ink(series.ink), 6 * theme.scale, Qt::SolidLine, Qt::RoundCap));
        painter.drawPoint(points.back());
        return points.back().y();
    }

    void drawSeries() const {
        double lastX = 1e-9;
        for (const PlotSeries& series : content.series)
            if (!series.points.isEmpty()) lastX = std::max(lastX, series.points.back().x());
        std::vector<std::pair<double, const PlotSeries*>> ends;
        for (const PlotSeries& series : content.series) ends.emplace_back(drawLine(series, lastX), &series);
        std::ranges::sort(ends, std::greater());
        double ceiling = area.bottom() + line;
        for (const auto& [y, series] : ends) {
            ceiling = std::min(y, ceiling - 0.85 * line);
            text({area.right() + theme.px(8), ceiling - line / 2, area.width(), line}, Qt::AlignLeft,
                 series->name, theme.ink(series->ink));
        }
    }
};

}  // namespace

PlotAxis fitAxis(const PlotContent& content) {
    double low = INFINITY, high = -INFINITY;
    const auto include = [&](double value) {
        if (const double at = onAxis(content, value); std::isfinite(at)) {
            low = std::min(low, at);
            high = std::max(high, at);
        }
    };
    for (const PlotSeries& series : content.series)
        for (const QPointF& point : series.points) include(point.y());
    if (content.goal) include(*content.goal);
    if (low > high) low = high = content.logarithmic ? 0 : roomTemperature;
    const double third = std::clamp((high - low) / 3.5, 1.0, 1e38);
    const double step = content.logarithmic ? std::ceil(third) : roundUpNicely(static_cast<float>(third));
    low = std::floor(low / step + 1e-4) * step;
    return {low, std::max(std::ceil(high / step - 1e-4) * step, low + 2 * step), step};
}

void LinePlot::setContent(PlotContent content) {
    content_ = std::move(content);
    update();
}

QSize LinePlot::minimumSizeHint() const {
    return {theme().px(200), theme().px(80)};
}

void LinePlot::paint(QPainter& painter, const Theme& theme) const {
    if (content_.series.empty())
        return paintText(painter, rect(), Qt::AlignCenter | Qt::TextWordWrap, content_.emptyText,
                         theme.font(TextRole::Body), theme.muted);
    const QFontMetricsF metrics(theme.font(TextRole::Caption));
    const PlotAxis axis = fitAxis(content_);
    double left = theme.px(26), right = 0;
    for (const double end : {axis.low, axis.low + axis.step, axis.high})
        left = std::max(left, metrics.horizontalAdvance(tickText(content_, end)));
    for (const PlotSeries& series : content_.series)
        right = std::max(right, metrics.horizontalAdvance(series.name));
    const double line = theme.px(18);
    const QRectF area =
        QRectF(rect()).adjusted(left + theme.px(8), line / 2, -right - theme.px(10), -line - theme.px(3));
    const PlotPainter plot{painter, theme, content_, axis, area, line};
    plot.drawAxes();
    plot.drawSeries();
}

}  // namespace warpglass::heat

#include "widgets/common/plot_view.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <set>

#include "widgets/common/aside.hpp"
#include "widgets/common/painting.hpp"
#include "widgets/common/speech.hpp"

namespace warpglass {
namespace {

/// Each line's value at the selection, or else at its end.
QString spokenPlot(const Plot& plot, std::optional<double> selectedX) {
    QStringList sentences;
    for (const PlotLine& line : plot.lines) {
        if (line.points.empty() || line.look == LineLook::Guide) continue;
        const auto at =
            std::ranges::find(line.points, selectedX.value_or(line.points.back().x), &PlotPoint::x);
        if (at != line.points.end())
            sentences << PlotView::tr("%1: %2 at %3.")
                             .arg(line.name.isEmpty() ? plot.y.title : line.name)
                             .arg(at->y, 0, 'g', 4)
                             .arg(at->x, 0, 'g', 9);
    }
    return plot.lines.empty() ? plot.emptyText : sentences.join(' ');
}

}  // namespace

void PlotView::setPlot(Plot plot, std::optional<double> selectedX) {
    plot_ = std::move(plot);
    describeWith(*this, [this] { return spokenPlot(plot_, selectedX_); });
    if (hasFocus() && selectedX != selectedX_)
        announce(*this, [this] { return spokenPlot(plot_, selectedX_); });
    selectedX_ = selectedX;
    markAsAside(*this, plot_.lines.empty());
    setFocusPolicy(selectedX ? Qt::StrongFocus : Qt::NoFocus);
    if (!plot_.y.title.isEmpty())
        setAccessibleName(tr("Plot of %1 over %2").arg(plot_.y.title, plot_.x.title));
    update();
}

QSize PlotView::minimumSizeHint() const {
    return {theme().px(150), theme().px(80)};
}

void PlotView::paint(QPainter& painter, const Theme& theme) const {
    if (plot_.lines.empty())
        return paintText(painter, rect(), Qt::AlignCenter | Qt::TextWordWrap, plot_.emptyText,
                         theme.font(TextRole::Body), theme.muted);
    const PlotLayout layout = layOutPlot(plot_, size(), theme);
    if (const double x = layout.place(selectedX_.value_or(NAN), 1).x(); std::isfinite(x)) {
        painter.setPen(QPen(hasFocus() ? theme.accent : theme.faint, 1));
        painter.drawLine(QLineF(x, layout.frame.top(), x, layout.frame.bottom()));
    }
    paintPlot(painter, plot_, layout, selectedX_, theme);
}

std::vector<double> PlotView::pickable() const {
    std::set<double> xs;
    for (const PlotLine& line : plot_.lines)
        for (const PlotPoint& point : line.points)
            if (selectedX_ && line.look != LineLook::Guide) xs.insert(point.x);
    return {xs.begin(), xs.end()};
}

void PlotView::mousePressEvent(QMouseEvent* event) {
    const std::vector<double> xs = pickable();
    if (xs.empty()) return event->ignore();
    const PlotLayout layout = plotLayout();
    emit picked(std::ranges::min(
        xs, {}, [&](double x) { return std::abs(layout.place(x, 1).x() - event->position().x()); }));
}

void PlotView::mouseMoveEvent(QMouseEvent* event) {
    mousePressEvent(event);
}

void PlotView::keyPressEvent(QKeyEvent* event) {
    const std::vector<double> xs = pickable();
    if (xs.empty()) return Canvas::keyPressEvent(event);
    const auto now = std::ranges::lower_bound(xs, *selectedX_) - xs.begin(), last = std::ssize(xs) - 1;
    switch (event->key()) {
        case Qt::Key_Left: return emit picked(xs[std::max<std::ptrdiff_t>(now - 1, 0)]);
        case Qt::Key_Right: return emit picked(xs[std::min(now + 1, last)]);
        case Qt::Key_Home: return emit picked(xs.front());
        case Qt::Key_End: return emit picked(xs.back());
        default: Canvas::keyPressEvent(event);
    }
}

}  // namespace warpglass

#include "app/pages/step/time_slider.hpp"

#include <QKeyEvent>
#include <QPainter>

#include "widgets/theme/theme.hpp"

namespace warpglass {

TimeSlider::TimeSlider() {
    setOrientation(Qt::Horizontal);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Timeline"));
}

void TimeSlider::setMarks(Marks marks) {
    marks_ = std::move(marks);
    update();
}

QSize TimeSlider::sizeHint() const {
    return {theme().px(120), theme().px(32)};
}

QRectF TimeSlider::track() const {
    const double margin = theme().px(12), thickness = theme().px(6);
    return {margin, (height() - thickness) / 2, std::max(1.0, width() - 2 * margin), thickness};
}

double TimeSlider::positionOf(int step) const {
    return track().left() + track().width() * step / std::max(1, maximum());
}

void TimeSlider::paintEvent(QPaintEvent* /*event*/) {
    const Theme& t = theme();
    const QRectF bar = track();
    const double middle = bar.center().y(), here = positionOf(value());
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(t.border);
    painter.drawRoundedRect(bar, bar.height() / 2, bar.height() / 2);
    if (!isEnabled()) return;
    painter.setBrush(t.accent);
    painter.drawRoundedRect(QRectF(bar.topLeft(), QPointF(here, bar.bottom())), bar.height() / 2,
                            bar.height() / 2);

    double free = 0;
    for (const int barrier : marks_.barriers) {
        const int x = qRound(positionOf(barrier));
        if (x < free) continue;
        painter.fillRect(QRectF(x - 1, middle - t.px(8), t.px(2), t.px(16)), t.muted);
        free = x + t.px(5);
    }
    for (const bool isFinding : {false, true}) {
        painter.setPen(QPen(isFinding ? t.bad : t.warning, 1.5 * t.scale));
        painter.setBrush(isFinding ? t.bad : t.card);
        for (const int step : isFinding ? marks_.findings : marks_.slowAccesses) {
            const QPointF tip(positionOf(step), middle - t.px(7));
            painter.drawPolygon(
                QPolygonF{{tip, tip + QPointF(-4.5, -7.5) * t.scale, tip + QPointF(4.5, -7.5) * t.scale}});
        }
    }
    painter.setPen(hasFocus() ? QPen(t.text, 2 * t.scale) : QPen(t.card, t.scale));
    painter.setBrush(t.accent);
    painter.drawEllipse(QPointF(here, middle), 8.5 * t.scale, 8.5 * t.scale);
}

void TimeSlider::mousePressEvent(QMouseEvent* event) {
    mouseMoveEvent(event);
}

void TimeSlider::mouseMoveEvent(QMouseEvent* event) {
    const double share = std::clamp((event->position().x() - track().left()) / track().width(), 0.0, 1.0);
    if (event->buttons().testFlag(Qt::LeftButton)) setValue(qRound(share * maximum()));
}

void TimeSlider::keyPressEvent(QKeyEvent* event) {
    switch (event->key()) {
        case Qt::Key_Right:
        case Qt::Key_Down:
        case Qt::Key_PageDown: emit stepRequested(true); break;
        case Qt::Key_Left:
        case Qt::Key_Up:
        case Qt::Key_PageUp: emit stepRequested(false); break;
        case Qt::Key_Space: emit playRequested(); break;
        default: QAbstractSlider::keyPressEvent(event);
    }
}

}  // namespace warpglass

#include "app/presenting/shade.hpp"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

namespace warpglass::presenting {

Shade::Shade(QWidget& window) : QWidget(&window) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
}

void Shade::setBlank(bool blank) {
    isBlank_ = blank;
    cover();
}

void Shade::setSpot(std::optional<QPoint> spot) {
    const QWidget& window = *parentWidget();
    if (spot)
        spot = QPoint(std::clamp(spot->x(), 0, window.width()), std::clamp(spot->y(), 0, window.height()));
    spot_ = spot;
    cover();
}

void Shade::cover() {
    setGeometry(parentWidget()->rect());
    setVisible(isBlank_ || spot_);
    raise();
    update();
}

void Shade::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (isBlank_ || !spot_) return painter.fillRect(rect(), Qt::black);
    QPainterPath dark;
    dark.addRect(rect());
    dark.addEllipse(*spot_, height() / 5.0, height() / 5.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(dark, QColor(0, 0, 0, 165));
}

}  // namespace warpglass::presenting

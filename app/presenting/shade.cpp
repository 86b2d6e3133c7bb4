#include "app/presenting/shade.hpp"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "widgets/heat/plate_view.hpp"

namespace warpglass::presenting {

namespace {

void dimAround(QPainter& painter, const QRect& whole, QPoint spot) {
    QPainterPath dark;
    dark.addRect(whole);
    dark.addEllipse(spot, whole.height() / 5.0, whole.height() / 5.0);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(dark, QColor(0, 0, 0, 165));
}

}  // namespace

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
    dimPlates();
}

void Shade::dimPlates() const {
    for (heat::PlateView* plate : parentWidget()->findChildren<heat::PlateView*>()) {
        const auto dim = [plate, spot = spot_.value_or(QPoint())](QPainter& painter) {
            painter.translate(-plate->mapTo(plate->window(), QPoint()));
            dimAround(painter, plate->window()->rect(), spot);
        };
        plate->setCover(spot_ ? std::function<void(QPainter&)>(dim) : nullptr);
        plate->present();
    }
}

void Shade::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (isBlank_ || !spot_) return painter.fillRect(rect(), Qt::black);
    dimAround(painter, rect(), *spot_);
}

}  // namespace warpglass::presenting

#include "widgets/common/canvas.hpp"

#include <QPainter>

namespace warpglass {

Canvas::Canvas(QWidget* parent) : QWidget(parent) {
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(ThemeEvents::instance(), &ThemeEvents::changed, this, &QWidget::updateGeometry);
}

void Canvas::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paint(painter, theme());
}

}  // namespace warpglass

#include "app/exporting/vector_device.hpp"

#include <QPainter>
#include <QPainterPath>
#include <QWidget>

namespace warpglass::exporting {

// Qt turns the brushes that are left out into images.
VectorDevice::VectorDevice()
    : QPaintEngine(PaintEngineFeatures(AllFeatures) &
                   ~(PatternBrush | LinearGradientFill | RadialGradientFill | ConicalGradientFill)) {}

void VectorDevice::record(QWidget& view) {
    size_ = view.size();
    dotsPerInch_ = view.logicalDpiY();
    QPainter onThis(this);
    onThis.fillRect(view.rect(), view.palette().window());
    view.render(&onThis, {}, {}, QWidget::DrawChildren);
}

QRectF VectorDevice::clipRect() const {
    QRectF clip({}, size_);
    if (!systemClip().isEmpty()) clip &= systemClip().boundingRect();
    if (painter()->hasClipping()) clip &= state->transform().mapRect(painter()->clipBoundingRect());
    return clip;
}

QRectF VectorDevice::boxOf(QPointF baseline, const QTextItem& text) {
    return {baseline.x(), baseline.y() - text.ascent(), text.width(), text.ascent() + text.descent()};
}

int VectorDevice::metric(PaintDeviceMetric wanted) const {
    switch (wanted) {
        case PdmWidth: return size_.width();
        case PdmHeight: return size_.height();
        case PdmWidthMM: return qRound(size_.width() * 25.4 / dotsPerInch_);
        case PdmHeightMM: return qRound(size_.height() * 25.4 / dotsPerInch_);
        case PdmNumColors: return INT_MAX;
        case PdmDepth: return 32;
        case PdmDevicePixelRatio: return 1;
        case PdmDevicePixelRatioScaled: return qRound(devicePixelRatioFScale());
        default: return dotsPerInch_;
    }
}

void VectorDevice::drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) {
    QPainterPath path;
    path.addPolygon(QList<QPointF>(points, points + count));
    path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
    if (mode != PolylineMode) {
        path.closeSubpath();
        return drawPath(path);
    }
    const QBrush brush = painter()->brush();
    painter()->setBrush(Qt::NoBrush);
    drawPath(path);
    painter()->setBrush(brush);
}

}  // namespace warpglass::exporting

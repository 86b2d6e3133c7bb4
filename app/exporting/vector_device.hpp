#pragma once

#include <QPaintDevice>
#include <QPaintEngine>

class QWidget;

namespace warpglass::exporting {

/// A surface that is told each shape and text that a widget paints, and keeps no pixels.
class VectorDevice : public QPaintDevice, public QPaintEngine {
public:
    VectorDevice();
    /// Paints the widget and all that lies on it.
    void record(QWidget& view);

    QPaintEngine* paintEngine() const override { return const_cast<VectorDevice*>(this); }

protected:
    /// What may be painted just now, in the view's coordinates.
    QRectF clipRect() const;
    /// Where the text would stand, in the painter's coordinates.
    static QRectF boxOf(QPointF baseline, const QTextItem& text);

private:
    int metric(PaintDeviceMetric wanted) const override;
    bool begin(QPaintDevice* /*device*/) override { return true; }
    bool end() override { return true; }
    Type type() const override { return User; }
    void updateState(const QPaintEngineState& /*changes*/) override {}
    using QPaintEngine::drawPolygon;
    void drawPolygon(const QPointF* points, int count, PolygonDrawMode mode) override;

    QSize size_;
    int dotsPerInch_ = 96;
};

}  // namespace warpglass::exporting

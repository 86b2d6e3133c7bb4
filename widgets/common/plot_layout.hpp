#pragma once

#include <QRectF>
#include <optional>

#include "widgets/common/plot.hpp"
#include "widgets/theme/theme.hpp"

class QPainter;

namespace warpglass {

struct PlotLayout {
    QRectF frame;  ///< Between the axes.
    QRectF area;   ///< What the ranges span: the frame, less room for the outermost bars.
    AxisRange x, y;
    double barWidth = 0;
    std::vector<QRectF> labels;  ///< One for each line. They never overlap.

    QPointF place(double atX, double atY) const {
        return {area.left() + x.share(atX) * area.width(), area.bottom() - y.share(atY) * area.height()};
    }
};

PlotLayout layOutPlot(const Plot& plot, QSizeF size, const Theme& theme);

/// Points at `selectedX` are ringed.
void paintPlot(QPainter& painter, const Plot& plot, const PlotLayout& layout, std::optional<double> selectedX,
               const Theme& theme);

}  // namespace warpglass

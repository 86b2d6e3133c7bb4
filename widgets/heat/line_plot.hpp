#pragma once

#include <QPolygonF>
#include <optional>
#include <vector>

#include "widgets/common/canvas.hpp"

namespace warpglass::heat {

struct PlotSeries {
    QString name;
    std::size_t ink = 0;  ///< Of the theme.
    bool dashed = false;
    QPolygonF points;
};

struct PlotContent {
    std::vector<PlotSeries> series;
    bool logarithmic = false;
    QString xEnd;                ///< The words at the right end of the x axis: "3,000 steps".
    std::optional<double> goal;  ///< A level to mark.
    QString goalName;
    QString emptyText;
};

struct PlotAxis {
    double low = 0, high = 1, step = 1;  ///< On a logarithmic axis, powers of ten.
};

/// Round numbers that hold all the finite points, and the goal.
PlotAxis fitAxis(const PlotContent& content);

/// Temperatures or changes against steps or time. Each line is named at its end.
class LinePlot : public Canvas {
public:
    void setContent(PlotContent content);
    const PlotContent& content() const { return content_; }

    QSize minimumSizeHint() const override;
    void paint(QPainter& painter, const Theme& theme) const override;

private:
    PlotContent content_;
};

}  // namespace warpglass::heat

#pragma once

#include <QPolygonF>
#include <optional>
#include <vector>

#include "widgets/common/plot_view.hpp"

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
    QString xEnd;                ///< The words under the x axis: "3,000 steps".
    std::optional<double> goal;  ///< A level to mark.
    QString goalName;
    QString emptyText;
};

/// Temperatures or changes against steps or time.
class LinePlot : public PlotView {
public:
    void setContent(PlotContent content);
    const PlotContent& content() const { return content_; }

private:
    PlotContent content_;
};

}  // namespace warpglass::heat

#include "widgets/heat/line_plot.hpp"

#include <algorithm>

#include "widgets/heat/plate_marks.hpp"

namespace warpglass::heat {

void LinePlot::setContent(PlotContent content) {
    content_ = std::move(content);
    Plot drawn{
        .x = {.endText = content_.xEnd}, .y = {.scale = AxisScale::Decades}, .emptyText = content_.emptyText};
    if (!content_.logarithmic)
        drawn.y = {.scale = AxisScale::Linear,
                   .wording = [](double value) { return degrees(value, 0); },
                   .leastStep = 1};
    setAccessibleName(content_.logarithmic ? PlotView::tr("Plot of the residual")
                                           : PlotView::tr("Plot of the probes' temperatures"));
    double lastX = 0;
    for (const PlotSeries& series : content_.series) {
        PlotLine& line =
            drawn.lines.emplace_back(PlotLine{series.name, series.ink, LineLook::Plain, series.dashed});
        for (const QPointF& point : series.points) {
            line.points.push_back({point.x(), point.y()});
            lastX = std::max(lastX, point.x());
        }
    }
    if (content_.goal && !drawn.lines.empty())
        drawn.lines.push_back({.name = content_.goalName,
                               .look = LineLook::Guide,
                               .points = {{0, *content_.goal}, {lastX, *content_.goal}}});
    setPlot(std::move(drawn));
}

}  // namespace warpglass::heat

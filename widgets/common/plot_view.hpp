#pragma once

#include "widgets/common/canvas.hpp"
#include "widgets/common/plot_layout.hpp"

namespace warpglass {

/// Lines over two axes, each named at its end. Once it has a selection, clicks and arrow keys move that.
class PlotView : public Canvas {
    Q_OBJECT
public:
    void setPlot(Plot plot, std::optional<double> selectedX = {});
    const Plot& plot() const { return plot_; }
    PlotLayout plotLayout() const { return layOutPlot(plot_, size(), theme()); }

    QSize minimumSizeHint() const override;
    void paint(QPainter& painter, const Theme& theme) const override;

signals:
    /// The owner answers with setPlot().
    void picked(double x);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::vector<double> pickable() const;

    Plot plot_;
    std::optional<double> selectedX_;
};

}  // namespace warpglass

#pragma once

#include "widgets/common/canvas.hpp"
#include "widgets/launch/launch_scene.hpp"

namespace warpglass {

/// The warps of the selected block, a row of 32 lanes each. It scrolls with the wheel, and follows the
/// selection.
class WarpStrip : public Canvas {
    Q_OBJECT
public:
    explicit WarpStrip(LaunchScene& scene);

    /// The lane that holds, or would hold, this thread of the block.
    QRectF rectOf(std::uint32_t thread) const;
    void paint(QPainter& painter, const Theme& theme) const override;
    QSize minimumSizeHint() const override;

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    int warps() const;
    int rows() const;
    void scrollTo(int firstWarp);
    void followSelection();

    LaunchScene& scene_;
    int firstWarp_ = 0;
    int wheelRest_ = 0;
};

/// What the fills and outlines of cells mean.
class LaneLegend : public Canvas {
    Q_OBJECT
public:
    LaneLegend();
    void paint(QPainter& painter, const Theme& theme) const override;
    QSize minimumSizeHint() const override;
};

}  // namespace warpglass

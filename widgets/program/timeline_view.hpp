#pragma once

#include <optional>

#include "widgets/common/canvas.hpp"
#include "widgets/drawing/drawing.hpp"
#include "widgets/program/program_selection.hpp"

namespace warpglass {

struct TimelinePicture : drawing::Drawing {
    struct Target {
        QRectF rect;
        std::uint32_t step = 0;
        std::optional<std::uint32_t> launch;
    };
    std::vector<Target> targets;
    QRectF scrollBar;   ///< Empty if all the calls fit.
    double scroll = 0;  ///< In the chart's letters.
};

/// The host's calls over the copies and the streams.
class TimelineView : public Canvas {
    Q_OBJECT
public:
    explicit TimelineView(ProgramSelection& selection, QWidget* parent = nullptr);

    TimelinePicture layOut(const Theme& theme) const;
    void paint(QPainter& painter, const Theme& theme) const override;

signals:
    void launchClicked(std::uint32_t launch);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void fitRows();
    bool scrub(QPointF point);

    ProgramSelection& selection_;
    double scroll_ = 0;
};

}  // namespace warpglass

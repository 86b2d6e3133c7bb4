#pragma once

#include "widgets/common/canvas.hpp"
#include "widgets/launch/launch_scene.hpp"

class QScrollBar;

namespace warpglass {

/// A row for every thread. Qt's item views count rows in an int, and a launch can have 2^73.
class ThreadTable : public Canvas {
    Q_OBJECT
public:
    explicit ThreadTable(LaunchScene& scene);

    QStringList headings() const;
    QStringList row(ThreadId id) const;
    /// The place of the n-th row in sight.
    QRectF rowRect(int n) const;
    void paint(QPainter& painter, const Theme& theme) const override;

protected:
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    int rowsInSight() const;
    Count lastTopRow() const;
    /// `row` moved by `rows`, but not out of the table.
    Count moved(Count row, int rows) const;
    void scrollTo(Count topRow);
    void followSelection();

    LaunchScene& scene_;
    QScrollBar* scrollBar_;
    Count topRow_ = 0;
    int wheelRest_ = 0;
};

}  // namespace warpglass

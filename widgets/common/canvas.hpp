#pragma once

#include <QWidget>

#include "widgets/theme/theme.hpp"

namespace warpglass {

/// A painted view. It draws on any QPainter, so the screen and an exported picture agree.
class Canvas : public QWidget {
public:
    explicit Canvas(QWidget* parent = nullptr);

    /// Draws the view at the widget's size. The background is left to whatever lies below.
    virtual void paint(QPainter& painter, const Theme& theme) const = 0;

protected:
    void paintEvent(QPaintEvent* event) override;
};

}  // namespace warpglass

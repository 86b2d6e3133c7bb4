// The views of a page, and pictures of them.
#pragma once

#include <QImage>
#include <QList>

#include "core/base/result.hpp"

class QWidget;

namespace warpglass::exporting {

struct View {
    QWidget* widget;
    QString name;
};

/// The parts of a page that make a picture by themselves, in reading order.
QList<View> viewsOf(QWidget& page);

/// `density` is the picture's pixels for each of the view's.
QImage imageOf(QWidget& view, double density = 1);

/// As SVG if the name ends so, and otherwise as PNG.
Result<void> savePicture(QWidget& view, const QString& path, double density = 1);

}  // namespace warpglass::exporting

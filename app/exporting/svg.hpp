#pragma once

#include <QByteArray>

class QWidget;

namespace warpglass::exporting {

/// The widget as paths and text. Only what is pixels by nature, such as the plate, is an embedded image.
QByteArray svgOf(QWidget& view);

}  // namespace warpglass::exporting

#pragma once

#include <QStringList>

class QWidget;

namespace warpglass::test {

/// A line for each text that the widget paints too small, over another, or cut off. What
/// scrolls or pans may be cut off.
QStringList illegibleTexts(QWidget& widget, int leastPixels, int leastNumberPixels);

}  // namespace warpglass::test

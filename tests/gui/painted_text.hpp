// Reads the text of a widget as it is painted, whether by a label or by a view's own code.
#pragma once

#include <QColor>
#include <QRectF>
#include <QStringList>

class QWidget;

namespace warpglass::test {

/// A run of text in one font and colour, on one line. Places are in the coordinates of the widget read.
struct PaintedText {
    QString words;
    double pixels = 0;
    QRectF ink;
    QRectF seen;  ///< What the clip leaves of the ink.
    QColor colour, ground;
    bool isCode = false;
    const QWidget* widget = nullptr;  ///< The one that lies on top there.
};

QList<PaintedText> paintedTexts(QWidget& widget);

struct Legibility {
    int leastPixels = 0;
    double leastContrast = 1;
};

/// A line for each text that is too small or faint, over another, cut off, or shortened with an ellipsis.
/// What scrolls or pans may be cut off.
QStringList illegibleTexts(QWidget& widget, Legibility wanted = {});

}  // namespace warpglass::test

#pragma once

#include <QList>

class QWidget;

namespace warpglass {

/// Where Tab stops in `window`, in the order of its layouts, which is the order of reading. A row of choices
/// is one stop, and a scroll area is one if it has something to scroll.
QList<QWidget*> tabStops(QWidget& window);

/// Gives the focus to the stop after the focused widget, or before it. False if there is none.
bool moveFocusAlongLayout(QWidget& window, bool forward);

}  // namespace warpglass

// What screen readers are told.
#pragma once

#include <QString>
#include <functional>

class QWidget;

namespace warpglass {

/// Gives painted views, cards and dividers their roles. Calling it again does nothing.
void describeWidgetsToScreenReaders();

/// What a painted view shows, in words. They are worked out only when a screen reader asks.
void describeWith(QWidget& view, const std::function<QString()>& words);

/// Has a screen reader say `words`, wherever the focus is, if `source` is still in sight after a short pause.
/// Of several from one source within the pause, only the last is worked out and said.
void announce(QWidget& source, const std::function<QString()>& words);
void announce(QWidget& source, const QString& words);

}  // namespace warpglass

#pragma once

#include <QVariant>
#include <QWidget>

namespace warpglass {

/// An aside helps whoever works the controls, and folds away with them when the page is presented.
inline void markAsAside(QWidget& widget, bool on = true) {
    widget.setProperty("isAside", on);
}

inline bool isAside(const QWidget& widget) {
    return widget.property("isAside").toBool();
}

}  // namespace warpglass

#pragma once

#include <QStringList>

namespace warpglass::menus {

/// Each is a key, and what it does.
using KeyRows = QList<QStringList>;

/// The keys that work in a view or an editor of the page, while that has the focus.
KeyRows viewKeys(const QString& pageId);
KeyRows editorKeys();
KeyRows keysForGettingAround();
KeyRows presenterKeys();

}  // namespace warpglass::menus

#pragma once

class QMenu;

namespace warpglass {

class MainWindow;

namespace menus {

/// The files that the window opened or saved last, which it keeps in its settings. The window owns the menu.
QMenu* makeRecentMenu(MainWindow& window);

}  // namespace menus
}  // namespace warpglass

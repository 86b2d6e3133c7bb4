#pragma once

class QAction;

namespace warpglass {

class MainWindow;

namespace menus {

/// A switch that the window remembers. While it is on, nothing moves until the user asks for it.
QAction* makeReducedMotionSwitch(MainWindow& window);

}  // namespace menus
}  // namespace warpglass

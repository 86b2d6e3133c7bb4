#pragma once

namespace warpglass {

class MainWindow;

namespace menus {

/// Lists the keys of the open page and lesson, of the window, and of presenting.
void showKeySheet(MainWindow& window);

}  // namespace menus
}  // namespace warpglass

#pragma once

#include <memory>

#include "core/base/result.hpp"

class QApplication;
class QString;

namespace warpglass {

class MainWindow;

enum class DisplayNeed {
    Required,  ///< Someone is to look at the window.
    Optional,  ///< With no display, draw off screen.
    None,      ///< Always draw off screen, unless QT_QPA_PLATFORM says otherwise.
};

/// Starts Qt the same way for the window, the benchmarks and the tests.
Result<std::unique_ptr<QApplication>> startApplication(DisplayNeed need);

/// Runs the event loop until the open page has its first full picture.
Result<void> waitForPicture(MainWindow& window);

/// Saves the window as a PNG file.
Result<void> saveScreenshot(MainWindow& window, const QString& path);

}  // namespace warpglass

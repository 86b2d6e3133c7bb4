// What "the next step" means on each page, for a clicker and for an animation.
#pragma once

#include <QImage>
#include <functional>

#include "core/base/result.hpp"

namespace warpglass {

class MainWindow;

namespace exporting {

enum class Way { Back = -1, Forward = 1 };

/// Goes to the neighbouring line (Step), call (Program), thread (Launch) or moment (Heat). False if there is
/// none. The page must have its picture, and the next may take a while: see waitForPicture().
bool stepPage(MainWindow& window, Way way);

/// Whether the open page has steps.
bool canAnimate(const MainWindow& window);

/// The open page's steps from here on, or from the start if it is at the end, as the bytes of a GIF.
Result<std::string> animatePage(MainWindow& window, int mostFrames, const std::function<QImage()>& grab);

}  // namespace exporting
}  // namespace warpglass

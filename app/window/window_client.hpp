#pragma once

namespace warpglass {

class MainWindow;

/// A second base for a page that drives the window itself, as the Course page does.
class WindowClient {
public:
    virtual ~WindowClient() = default;
    /// Called once, right after the page is made.
    virtual void joinWindow(MainWindow& window) = 0;
};

}  // namespace warpglass

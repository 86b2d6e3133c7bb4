#pragma once

#include <QSettings>
#include <QString>
#include <memory>

#include "app/menus/menus.hpp"
#include "app/window/main_window.hpp"
#include "core/base/files.hpp"

class QApplication;

namespace warpglass::stress {

/// Throws the error, if there is one.
void insist(const Result<void>& result);

/// Qt, started with its home, settings, caches and working directory in a scratch folder, and with no GPU.
class Sandbox {
public:
    /// `nvcc` is only let make PTX, so no host code is ever built. If it is empty, there is no compiler.
    explicit Sandbox(const std::string& nvcc = {}, bool hasSecondScreen = false);
    ~Sandbox();

    QString folder() const { return QString::fromStdString(folder_.path()); }

private:
    TemporaryFolder folder_;
    std::unique_ptr<QApplication> application_;
};

/// The window as the program sets it up.
struct WholeWindow {
    /// `program` is the warpglass that draws in the background.
    explicit WholeWindow(QSettings* settings = nullptr, const QString& program = {});

    /// Runs the event loop until the open page has its picture, but no longer than this.
    bool waitForPicture(int milliseconds);

    MainWindow window;
    menus::Menus menus;
};

}  // namespace warpglass::stress

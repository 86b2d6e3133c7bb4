#include "tests/stress/sandbox.hpp"

#include <QApplication>
#include <QDir>
#include <QTest>
#include <filesystem>
#include <stdexcept>

#include "app/pages/page_list.hpp"
#include "app/window/application.hpp"

namespace warpglass::stress {
namespace {

constexpr std::string_view onlyPtxScript = R"(#!/bin/sh
for word; do
    case $word in --version | -ptx) exec "$WARPGLASS_REAL_NVCC" "$@" ;; esac
done
echo "error: No host code is built here." >&2
exit 1
)";

constexpr std::string_view oneScreen = R"({"screens": [{"name": "desk", "width": 1920, "height": 1080}]})";
constexpr std::string_view twoScreens = R"({"screens": [
    {"name": "laptop", "x": 0, "y": 0, "width": 1366, "height": 768},
    {"name": "projector", "x": 1366, "y": 0, "width": 1280, "height": 720}]})";

}  // namespace

void insist(const Result<void>& result) {
    if (!result) throw std::runtime_error(result.error().text());
}

Sandbox::Sandbox(const std::string& nvcc, bool hasSecondScreen) : folder_(TemporaryFolder::create().value()) {
    namespace fs = std::filesystem;
    for (const char* variable : {"HOME", "TMPDIR", "WARPGLASS_CACHE", "XDG_CACHE_HOME", "XDG_CONFIG_HOME",
                                 "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "XDG_STATE_HOME"}) {
        fs::create_directory(folder_ / variable);
        fs::permissions(folder_ / variable, fs::perms::owner_all);
        qputenv(variable, (folder_ / variable).c_str());
    }
    fs::current_path(folder_ / "HOME");
    qputenv("CUDA_VISIBLE_DEVICES", "-1");

    const std::string script = folder_ / "only-ptx";
    insist(writeFile(script, onlyPtxScript));
    fs::permissions(script, fs::perms::owner_all);
    qputenv("WARPGLASS_REAL_NVCC", nvcc.c_str());
    qputenv("WARPGLASS_NVCC", nvcc.empty() ? "none" : script.c_str());

    // Never the user's desktop, whose clipboard and dialogs lead out of the folder.
    insist(writeFile(folder_ / "screens.json", hasSecondScreen ? twoScreens : oneScreen));
    qputenv("QT_QPA_PLATFORM", ("offscreen:configfile=" + folder_ / "screens.json").c_str());
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"})
        qunsetenv(variable);
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    application_ = startApplication(DisplayNeed::None).value();
    QApplication::setQuitOnLastWindowClosed(false);
}

Sandbox::~Sandbox() {
    QDir::setCurrent(QDir::rootPath());
}

WholeWindow::WholeWindow(QSettings* settings, const QString& program)
    : window(allPages(), settings), menus(window, program) {
    window.openPage().value();
    window.show();
}

bool WholeWindow::waitForPicture(int milliseconds) {
    return QTest::qWaitFor([this] { return window.currentPage()->hasPicture(); }, milliseconds);
}

}  // namespace warpglass::stress

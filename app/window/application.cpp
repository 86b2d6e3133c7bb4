#include "app/window/application.hpp"

#include <QApplication>
#include <QDeadlineTimer>
#include <QSaveFile>
#include <QTimer>
#include <chrono>
#include <cstdio>
#include <cstdlib>

#include "app/window/main_window.hpp"
#include "app/window/memory_releaser.hpp"
#include "core/platform/machine.hpp"
#include "core/platform/open_gl.hpp"
#include "core/platform/worker.hpp"

namespace warpglass {
namespace {

constexpr std::chrono::seconds pictureTimeout{60};

// Qt aborts when it cannot reach the display, which would look like a crash of ours.
void reportStartFailure(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    static QString firstWarning;
    // A remark on a missing folder may come first, but is never the cause.
    if (firstWarning.isEmpty() && !message.startsWith("QStandardPaths"))
        firstWarning = message.section('\n', 0, 0);
    if (type != QtFatalMsg) return;
    std::fprintf(stderr, "warpglass: The window cannot be opened: %s\n", qPrintable(firstWarning));
    std::_Exit(2);
}

// The off-screen platform warns of each window-manager feature that it lacks.
void reportUnlessOffScreenNoise(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (!message.startsWith("This plugin does not support"))
        std::fprintf(stderr, "%s\n", qPrintable(qFormatLogMessage(type, context, message)));
}

}  // namespace

Result<std::unique_ptr<QApplication>> startApplication(DisplayNeed need) {
    if (platform::isDesktop() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        const bool hasDisplay = platform::hasDisplay();
        if (!hasDisplay && need == DisplayNeed::Required)
            return fail("There is no display to open the window on.",
                        "Start it from a desktop, or use --screenshot or a command that --help lists.");
        if (!hasDisplay || need == DisplayNeed::None) qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    platform::ruleOutBrokenOpenGl();
    QApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
    QApplication::setOrganizationName("Warpglass");
    QApplication::setApplicationName("Warpglass");
    QApplication::setApplicationVersion(WARPGLASS_VERSION);

    // QApplication keeps both for as long as it lives.
    static char program[] = "warpglass";
    static char* arguments[] = {program, nullptr};
    static int argumentCount = 1;
    qInstallMessageHandler(reportStartFailure);
    auto application = std::make_unique<QApplication>(argumentCount, arguments);
    qInstallMessageHandler(reportUnlessOffScreenNoise);
    application->installEventFilter(new MemoryReleaser(application.get()));
    // Code, grids and timelines run from left to right in every language.
    QApplication::setLayoutDirection(Qt::LeftToRight);
    return application;
}

Result<void> waitForPicture(MainWindow& window) {
    Page* page = window.currentPage();
    QApplication::processEvents();
    const auto isDrawn = [&] { return window.cover() != nullptr || page->hasPicture(); };
    const QDeadlineTimer deadline(pictureTimeout);
    while (!isDrawn() && !deadline.hasExpired() && platform::waitForOthers()) {
    }
    if (!isDrawn() && !deadline.hasExpired()) {
        QEventLoop loop;
        QObject::connect(page, &Page::pictureReady, &loop, &QEventLoop::quit);
        QTimer::singleShot(pictureTimeout, &loop, &QEventLoop::quit);
        loop.exec();
    }
    if (!isDrawn()) return fail("The page drew no picture within a minute.");
    settleLayouts();
    QApplication::processEvents();
    return {};
}

Result<void> saveScreenshot(MainWindow& window, const QString& path) {
    QSaveFile file(path);
    file.setDirectWriteFallback(true);
    if (file.open(QIODevice::WriteOnly) && window.grab().save(&file, "PNG") && file.commit()) return {};
    return fail(MainWindow::tr("%1 cannot be written: %2.").arg(path, file.errorString()).toStdString());
}

}  // namespace warpglass

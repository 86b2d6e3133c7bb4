#include "app/browser/browser_window.hpp"

#include <QApplication>

#include "app/browser/browser_dialogs.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/page_list.hpp"
#include "app/scene/data_folder.hpp"
#include "core/platform/browser_page.hpp"
#include "core/platform/places.hpp"
#include "engine/compile/toolkit.hpp"

namespace warpglass {
namespace {

menus::Site thisSite() {
    return {QString::fromStdString(platform::pageAddress()),
            [](const QString& address) { platform::fetchSiteFile(address.toStdString()); }};
}

/// Whether the window will come back to what the link shows, without the link.
bool isRemembered(const LinkTarget& link) {
    const auto* document = std::get_if<DocumentLink>(&link);
    return document != nullptr ? document->kind == DocumentLink::Kind::Scene
                               : !std::holds_alternative<SiteFileLink>(link);
}

}  // namespace

BrowserWindow::BrowserWindow()
    : settings_(dataFolder("settings").filePath("window.ini"), QSettings::IniFormat),
      window_(allPages(), &settings_),
      menus_(window_, QString::fromStdString(platform::ownExecutablePath()), thisSite()) {
    useFileDialogs(makeBrowserDialogs());
    window_.setWindowFlags(window_.windowFlags() | Qt::FramelessWindowHint | Qt::WindowStaysOnBottomHint);
    window_.setWindowState(Qt::WindowMaximized);
    qApp->installEventFilter(this);

    window_.addFileKind("cu",
                        [](const QString&) -> Result<Page*> { return fail(compile::findToolkit().error()); });
    menus_.resumeDeck();
    course::CoursePage::resumeIn(window_);
    platform::listenToPage({
        .onFile = [this](const std::string& path) { window_.openOrComplain(QString::fromStdString(path)); },
        .onLink = [this](const std::string& link) { followLink(QString::fromStdString(link)); },
        .onFailure =
            [this](const std::string& name, const std::string& cause) {
                window_.showError(MainWindow::tr("Open"), {.cause = cause, .file = name});
            },
        .onLeaving = [this] { window_.remember(); },
        .onFullScreenEnded = [this] { leaveFullScreen(); },
    });
    window_.setVisible(true);
}

void BrowserWindow::followLink(const QString& address) {
    if (const Result<LinkTarget> link = parseLink(address); !link || isRemembered(*link))
        platform::forgetLink();
    menus_.followOrComplain(address);
}

void BrowserWindow::leaveFullScreen() {
    menus_.presenter().stop();
    window_.setWindowState(Qt::WindowMaximized);
}

/// Keys go to the active window, and on a page no desktop passes that role on from one that closes.
void BrowserWindow::keepAWindowActive() {
    const QWidget* active = QApplication::activeWindow();
    if (QApplication::activePopupWidget() == nullptr && (active == nullptr || !active->isVisible()))
        window_.activateWindow();
}

bool BrowserWindow::eventFilter(QObject* watched, QEvent* event) {
    if ((event->type() == QEvent::Show || event->type() == QEvent::Hide) && watched->isWindowType())
        QTimer::singleShot(0, this, &BrowserWindow::keepAWindowActive);
    if (watched != &window_) return false;
    if (event->type() == QEvent::Paint) QTimer::singleShot(0, this, platform::showProgram);
    if (event->type() != QEvent::WindowStateChange) return false;
    // The state may change several times in a row.
    QTimer::singleShot(0, this, [this] {
        if (std::exchange(fillsScreen_, window_.isFullScreen()) != window_.isFullScreen())
            platform::fillScreen(fillsScreen_);
        if (!window_.isFullScreen() && !window_.isMaximized()) window_.setWindowState(Qt::WindowMaximized);
    });
    return false;
}

}  // namespace warpglass

#include "app/menus/recent_files.hpp"

#include <QFileInfo>
#include <QMenu>
#include <QSettings>

#include "app/window/main_window.hpp"

namespace warpglass::menus {
namespace {

constexpr qsizetype mostRecentFiles = 10;
constexpr const char* recentKey = "recentFiles";

void listRecent(QMenu& menu, MainWindow& window) {
    menu.clear();
    for (const QString& path : window.settings()->value(recentKey).toStringList()) {
        QAction* entry = menu.addAction(QString(path).replace('&', "&&"), &window, [&window, path] {
            if (const auto opened = window.openFile(path); !opened)
                window.showError(MainWindow::tr("Open"), opened.error());
        });
        entry->setEnabled(QFileInfo::exists(path));
    }
    if (menu.isEmpty()) menu.addAction(MainWindow::tr("None yet"))->setEnabled(false);
}

}  // namespace

QMenu* makeRecentMenu(MainWindow& window) {
    auto* menu = new QMenu(MainWindow::tr("&Recent files"), &window);
    menu->setObjectName("recentFiles");
    QSettings* settings = window.settings();
    menu->setEnabled(settings != nullptr);
    if (settings == nullptr) return menu;
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, &window] { listRecent(*menu, window); });
    QObject::connect(&window, &MainWindow::fileUsed, menu, [settings](const QString& path) {
        QStringList paths =
            QStringList{QFileInfo(path).absoluteFilePath()} + settings->value(recentKey).toStringList();
        paths.removeDuplicates();
        settings->setValue(recentKey, paths.mid(0, mostRecentFiles));
    });
    return menu;
}

}  // namespace warpglass::menus

#pragma once

#include <QSettings>

#include "app/language/language.hpp"
#include "app/menus/menus.hpp"
#include "app/window/main_window.hpp"

namespace warpglass {

/// The main window as a browser's page: it fills the page, and hears of its links, its drops and its end.
class BrowserWindow : public QObject {
public:
    BrowserWindow();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followLink(const QString& address);
    void leaveFullScreen();
    void keepAWindowActive();

    Translation language_;
    QSettings settings_;
    MainWindow window_;
    menus::Menus menus_;
    bool fillsScreen_ = false;
};

}  // namespace warpglass

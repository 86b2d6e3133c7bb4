#include "app/menus/reduced_motion.hpp"

#include <QAction>
#include <QApplication>
#include <QSettings>
#include <QStackedWidget>

#include "app/window/main_window.hpp"

namespace warpglass::menus {
namespace {

constexpr const char* reducedMotionKey = "reducedMotion";

class MotionSwitch : public QAction {
public:
    explicit MotionSwitch(MainWindow& window)
        : QAction(MainWindow::tr("Reduced &motion"), &window), window_(window) {
        setObjectName(reducedMotionKey);
        setCheckable(true);
        connect(this, &QAction::toggled, this, [this, blink = QApplication::cursorFlashTime()](bool on) {
            if (window_.settings() != nullptr) window_.settings()->setValue(reducedMotionKey, on);
            QApplication::setCursorFlashTime(on ? 0 : blink);
            watchPage();
        });
        auto* pages =
            window.centralWidget()->findChild<QStackedWidget*>(QString(), Qt::FindDirectChildrenOnly);
        connect(pages, &QStackedWidget::currentChanged, this, &MotionSwitch::watchPage, Qt::QueuedConnection);
        setChecked(window.settings() != nullptr && window.settings()->value(reducedMotionKey).toBool());
    }

private:
    // The plate is the only thing that starts by itself.
    void watchPage() {
        if (window_.currentPageId() != "heat") return;
        disconnect(toPlate_);
        toPlate_ = connect(window_.currentPage(), &Page::pictureReady, this, &MotionSwitch::pause,
                           Qt::QueuedConnection);
        pause();
    }

    void pause() {
        Page& page = *window_.currentPage();
        if (isChecked() && page.hasPicture() && page.state()["playing"].toBool())
            page.setState({{"playing", false}});
    }

    MainWindow& window_;
    QMetaObject::Connection toPlate_;
};

}  // namespace

QAction* makeReducedMotionSwitch(MainWindow& window) {
    return new MotionSwitch(window);
}

}  // namespace warpglass::menus

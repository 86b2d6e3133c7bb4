#include "widgets/common/desktop_only.hpp"

#include <QAction>
#include <QDesktopServices>
#include <QEvent>
#include <QUrl>
#include <QWidget>

#include "core/platform/machine.hpp"

namespace warpglass {
namespace {

class KeepsHidden : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::ShowToParent) static_cast<QWidget*>(watched)->hide();
        return false;
    }
};

}  // namespace

QAction* onlyOnDesktop(QAction* action) {
    if (!platform::isDesktop()) action->setVisible(false);
    return action;
}

QWidget* onlyOnDesktop(QWidget* widget) {
    if (platform::isDesktop()) return widget;
    widget->hide();
    widget->installEventFilter(new KeepsHidden(widget));
    return widget;
}

void openAboutPage() {
    QDesktopServices::openUrl(QUrl("about.html"));
}

}  // namespace warpglass

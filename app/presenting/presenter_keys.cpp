// The presenter sees every key before the page does, so the clicker works wherever the focus is.
#include <QApplication>
#include <QKeyEvent>
#include <QTimer>
#include <QWindow>

#include "app/presenting/presenter.hpp"
#include "app/presenting/shade.hpp"
#include "app/window/main_window.hpp"

namespace warpglass::presenting {

std::function<void()> Presenter::actionOf(const QKeyEvent& key) {
    constexpr double zoomStep = 1.1;
    const int code = key.key();
    if (code == Qt::Key_PageDown) return [this] { next(); };
    if (code == Qt::Key_PageUp) return [this] { previous(); };
    if (code == Qt::Key_Escape) return [this] { escape(); };
    if (code == Qt::Key_F5 || code == Qt::Key_F11) return [] {};
    if (key.modifiers().testFlag(Qt::ControlModifier)) {
        if (code == Qt::Key_Plus || code == Qt::Key_Equal) return [this] { zoomText(zoomStep); };
        if (code == Qt::Key_Minus) return [this] { zoomText(1 / zoomStep); };
        if (code == Qt::Key_0) return [this] { zoomText(1 / zoom_); };
        if (code == Qt::Key_D && key.modifiers().testFlag(Qt::ShiftModifier))
            return [this] { restyle(theme().mode == ThemeMode::Dark ? ThemeMode::Light : ThemeMode::Dark); };
        return {};
    }
    const QWidget* focus = QApplication::focusWidget();
    const bool isTyping =
        showsControls_ && focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled);
    if (isTyping || key.modifiers().testFlag(Qt::AltModifier)) return {};

    const QPoint arrow((code == Qt::Key_Right ? 1 : 0) - (code == Qt::Key_Left ? 1 : 0),
                       (code == Qt::Key_Down ? 1 : 0) - (code == Qt::Key_Up ? 1 : 0));
    if (!arrow.isNull() && shade_->spot())
        return [this, arrow] { shade_->setSpot(*shade_->spot() + arrow * window_.height() / 16); };
    // Some clickers send arrows, and a full stop for a blank screen.
    const bool hasSlides = deck_.slides.size() > 1;
    if (hasSlides && !showsControls_ && arrow.x() != 0)
        return [this, arrow] { arrow.x() > 0 ? next() : previous(); };
    if (code == Qt::Key_B || code == Qt::Key_Period) return [this] { setBlank(!isBlank()); };
    if (code == Qt::Key_Z) return [this] { enlargeNext(); };
    if (code == Qt::Key_Home && hasSlides) return [this] { goTo({}); };
    if (code == Qt::Key_End && hasSlides) return [this] { goTo({deck_.slides.size() - 1}); };
    if (code == Qt::Key_S)
        return [this] {
            shade_->setSpot(shade_->spot() ? std::nullopt : std::optional(window_.rect().center()));
        };
    if (code == Qt::Key_C)
        return [this] {
            showsControls_ = !showsControls_;
            restyle(theme().mode);
        };
    return {};
}

bool Presenter::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::MouseMove && shade_->spot() && watched == window_.windowHandle())
        shade_->setSpot(static_cast<QMouseEvent*>(event)->position().toPoint());
    if (!watched->isWidgetType()) return false;
    const QWidget* top = static_cast<QWidget*>(watched)->window();
    if (top != &window_ && top != remote_) return false;

    if (type == QEvent::ShortcutOverride || type == QEvent::KeyPress) {
        const std::function<void()> act = actionOf(*static_cast<QKeyEvent*>(event));
        if (!act) return false;
        event->accept();
        if (type == QEvent::KeyPress) act();
        return true;
    }
    if (watched == &window_ && type == QEvent::Close) stop();
    if (watched == &window_ && type == QEvent::Resize) resized_.start(0);
    if (type == QEvent::Show && qobject_cast<Page*>(watched) != nullptr)
        QTimer::singleShot(0, this, [this] {
            if (isPresenting()) followPage();
        });
    return false;
}

}  // namespace warpglass::presenting

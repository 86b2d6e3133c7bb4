#include "widgets/common/keyboard.hpp"

#include <QApplication>
#include <QButtonGroup>
#include <QDialog>
#include <QKeyEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QSplitter>

#include "widgets/common/tab_order.hpp"
#include "widgets/theme/projector.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass {
namespace {

/// Lies around a widget and not on it, because nothing can be drawn over the plate's own window.
class FocusRing : public QWidget {
public:
    explicit FocusRing(QWidget& window) : QWidget(&window) {
        setObjectName("focusRing");
        setAttribute(Qt::WA_TransparentForMouseEvents);
    }

    void surround(const QWidget& target) {
        QRect inSight = target.rect();
        for (const QWidget* part = &target; !part->isWindow(); part = part->parentWidget())
            inSight = inSight.translated(part->pos()) & part->parentWidget()->rect();
        const int line = theme().px(3);
        setGeometry(inSight.adjusted(-line, -line, line, line));
        setMask(QRegion(rect()) - rect().adjusted(2 * line, 2 * line, -2 * line, -2 * line));
        raise();
        setVisible(!inSight.isEmpty());
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const double line = theme().px(2);
        painter.setPen(QPen(theme().text, line));
        painter.drawRoundedRect(QRectF(rect()).adjusted(line / 2, line / 2, -line / 2, -line / 2), 4 * line,
                                4 * line);
    }
};

int arrowOf(const QKeyEvent& key) {
    if ((key.modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier) return 0;
    return key.key() == Qt::Key_Right || key.key() == Qt::Key_Down ? 1
           : key.key() == Qt::Key_Left || key.key() == Qt::Key_Up  ? -1
                                                                   : 0;
}

void chooseNeighbour(QAbstractButton& button, int by) {
    QList<QAbstractButton*> row = button.group()->buttons();
    row.removeIf([](const QAbstractButton* one) { return !one->isVisible() || !one->isEnabled(); });
    const QPointer<QAbstractButton> next = row.value(row.indexOf(&button) + by);
    if (next) next->click();
    // What was chosen may have taken the focus.
    if (next && next->isVisible()) next->setFocus();
}

void moveDivider(QSplitterHandle& handle, int by) {
    QSplitter& splitter = *handle.splitter();
    QList<int> sizes = splitter.sizes();
    int after = 1;
    while (splitter.handle(after) != &handle) ++after;
    int before = after - 1;
    while (before > 0 && splitter.widget(before)->isHidden()) --before;
    const int pixels = std::clamp(by * theme().px(24), 1 - sizes[before], sizes[after] - 1);
    sizes[before] += pixels;
    sizes[after] -= pixels;
    splitter.setSizes(sizes);
}

class KeyboardGuide : public QObject {
public:
    KeyboardGuide() : QObject(qApp) {
        qApp->installEventFilter(this);
        connect(qApp, &QApplication::focusChanged, this, [this] { placeRing(); });
        connect(ThemeEvents::instance(), &ThemeEvents::changed, this, [this] {
            showsRing_ = showsRing_ && !isProjected();
            placeRing();
        });
    }

    ~KeyboardGuide() override { delete ring_; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (!watched->isWidgetType()) return false;
        auto& widget = *static_cast<QWidget*>(watched);
        switch (event->type()) {
            case QEvent::MouseButtonPress:
                showsRing_ = isPassing_ = false;
                placeRing();
                break;
            case QEvent::Move:
            case QEvent::Resize:
                if (showsRing_ && widget.isAncestorOf(QApplication::focusWidget())) placeRing();
                break;
            case QEvent::FocusIn: {
                const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
                isPassing_ = reason == Qt::TabFocusReason || reason == Qt::BacktabFocusReason;
                break;
            }
            case QEvent::ShortcutOverride:
                // Escape leaves an editor, whatever else it means on the page.
                if (static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape && takesTab(widget))
                    event->accept();
                break;
            case QEvent::KeyPress:
                return widget.window()->focusWidget() == &widget &&
                       press(widget, *static_cast<QKeyEvent*>(event));
            default: break;
        }
        return false;
    }

private:
    static bool takesTab(const QWidget& widget) {
        const auto* editor = qobject_cast<const QPlainTextEdit*>(&widget);
        return editor != nullptr && !editor->isReadOnly() && !editor->tabChangesFocus();
    }

    bool press(QWidget& widget, const QKeyEvent& key) {
        if (key.key() == Qt::Key_Tab || key.key() == Qt::Key_Backtab) return pressTab(widget, key);
        if (key.key() == Qt::Key_Shift || key.key() == Qt::Key_Control) return false;
        isPassing_ = false;
        if (key.key() == Qt::Key_Escape && takesTab(widget)) showsRing_ = true;
        const int arrow = arrowOf(key);
        if (auto* handle = qobject_cast<QSplitterHandle*>(&widget); handle != nullptr && arrow != 0) {
            moveDivider(*handle, arrow);
            return true;
        }
        auto* button = qobject_cast<QPushButton*>(&widget);
        if (button == nullptr) return false;
        const bool isEnter = (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter) &&
                             (key.modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
        if (isEnter)
            button->click();
        else if (arrow != 0 && button->group() != nullptr)
            chooseNeighbour(*button, arrow);
        else
            return false;
        return true;
    }

    bool pressTab(QWidget& widget, const QKeyEvent& key) {
        const bool insists = key.modifiers().testFlag(Qt::ControlModifier);
        if (takesTab(widget) && !isPassing_ && !insists) return false;
        showsRing_ = true;
        placeRing();
        return (takesTab(widget) || insists) &&
               moveFocusAlongLayout(*widget.window(),
                                    key.key() == Qt::Key_Tab && !key.modifiers().testFlag(Qt::ShiftModifier));
    }

    void placeRing() {
        const QWidget* focus = showsRing_ ? QApplication::focusWidget() : nullptr;
        if (focus == nullptr || focus->isWindow()) {
            if (ring_) ring_->hide();
            return;
        }
        if (ring_ && ring_->parentWidget() != focus->window()) delete ring_;
        if (!ring_) ring_ = new FocusRing(*focus->window());
        ring_->surround(*focus);
    }

    QPointer<FocusRing> ring_;
    bool showsRing_ = false;
    bool isPassing_ = false;  ///< Tab brought the focus here, and no other key has been pressed since.
};

}  // namespace

void guideKeyboard() {
    static QPointer<KeyboardGuide> guide;
    delete guide;
    guide = new KeyboardGuide;
}

}  // namespace warpglass

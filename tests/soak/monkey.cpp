#include "tests/soak/monkey.hpp"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QShortcut>
#include <QTest>
#include <QWheelEvent>
#include <cstdio>

#include "app/pages/course/course_page.hpp"

namespace warpglass::stress {
namespace {

constexpr Qt::Key commonKeys[] = {
    Qt::Key_Tab,    Qt::Key_Tab,   Qt::Key_Backtab, Qt::Key_Left,     Qt::Key_Right,    Qt::Key_Right,
    Qt::Key_Up,     Qt::Key_Down,  Qt::Key_Home,    Qt::Key_End,      Qt::Key_PageUp,   Qt::Key_Return,
    Qt::Key_Space,  Qt::Key_Space, Qt::Key_Escape,  Qt::Key_PageDown, Qt::Key_PageDown, Qt::Key_Backspace,
    Qt::Key_Delete, Qt::Key_Plus,  Qt::Key_Minus,   Qt::Key_Menu};
constexpr Qt::KeyboardModifier heldKeys[] = {Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier};
const QStringList typedTexts =
    QString(
        "0|1|2|7|32|33|100|256|1024|1025|65536|4294967296|-1|0.25|1e9|16x16|8,8,8|i == 3|threadIdx.x > 5|"
        "float[64]=random|int[0]|warp|__syncthreads();|for (;;) {}|{|}|//|%1 <b>&\"| ")
        .split('|');

bool isLeaf(const QWidget& widget) {
    return widget.findChild<QWidget*>({}, Qt::FindDirectChildrenOnly) == nullptr &&
           qobject_cast<const QLabel*>(&widget) == nullptr;
}

void press(const QPointer<QWindow>& window, QKeyCombination key, const QString& text = {}) {
    for (const bool isDown : {true, false})
        if (window) QTest::simulateEvent(window, isDown, key.key(), key.keyboardModifiers(), text, false);
}

}  // namespace

void Monkey::act() {
    if (!whole_.window.isVisible()) whole_.window.show();
    QWidget* top = frontWindow();
    // Random typing in one could name any file of the machine.
    for (QWidget* any : QApplication::topLevelWidgets())
        if (auto* dialog = qobject_cast<QFileDialog*>(any); dialog != nullptr && dialog->isVisible())
            return answer(*dialog);
    if (auto* menu = qobject_cast<QMenu*>(top); menu != nullptr && !dice_.oneIn(8)) return chooseFrom(*menu);
    if (top != &whole_.window && dice_.oneIn(6)) {
        tell(QString("close ") + top->metaObject()->className());
        top->close();
        return;
    }
    const int roll = dice_.below(100);
    if (roll < 40) return click(*top);
    if (roll < 48) return drag(*top);
    if (roll < 54) return scroll(*top);
    if (roll < 74) return pressKeys(*top);
    if (roll < 86) return pressShortcut(*top);
    if (roll < 95 || top != &whole_.window) return type(*top);
    if (roll < 97) return resize(*top);
    roll < 98 ? openLesson() : dropFile();
}

QWidget* Monkey::frontWindow() {
    if (QWidget* popup = QApplication::activePopupWidget()) return popup;
    QWidget* top = QApplication::activeModalWidget();
    if (top == nullptr) {
        QWidgetList shown = QApplication::topLevelWidgets();
        shown.removeIf(
            [](const QWidget* one) { return !one->isVisible() || one->windowType() == Qt::ToolTip; });
        std::ranges::stable_sort(shown, {}, &QWidget::windowTitle);
        top = dice_.pick(shown);
    }
    if (!top->isActiveWindow()) top->activateWindow();
    return top;
}

/// Each control and view is as likely as any other, however small.
Monkey::Spot Monkey::spotIn(QWidget& top, bool wantsText) {
    QWidgetList targets{&top};
    for (QWidget* widget : top.findChildren<QWidget*>()) {
        if (!widget->isVisible() || widget->window() != &top || widget->visibleRegion().isEmpty()) continue;
        if (wantsText ? widget->testAttribute(Qt::WA_InputMethodEnabled)
                      : isLeaf(*widget) || widget->focusPolicy() != Qt::NoFocus)
            targets.insert(targets.size(), widget->height() > 100 ? 4 : 1, widget);
    }
    const QWidget* target = dice_.pick(targets);
    const QRect area = target->visibleRegion().boundingRect();
    const QPoint inside = area.topLeft() + QPoint{dice_.below(area.width()), dice_.below(area.height())};
    const auto* button = qobject_cast<const QAbstractButton*>(target);
    tell(QString("at %1 \"%2\" %3,%4")
             .arg(target->metaObject()->className(),
                  button != nullptr ? button->text() : target->accessibleName().simplified().left(40))
             .arg(inside.x())
             .arg(inside.y()));
    return {top.windowHandle(), target->mapTo(&top, inside)};
}

void Monkey::tell(const QString& gesture) const {
    if (tells_)
        std::fprintf(stderr, "[%.1f %s] %s\n", static_cast<double>(clock_.elapsed()) / 1000,
                     qPrintable(whole_.window.currentPageId()), qPrintable(gesture));
}

void Monkey::click(QWidget& top) {
    const Spot spot = spotIn(top);
    const Qt::MouseButton button = dice_.oneIn(12) ? Qt::RightButton : Qt::LeftButton;
    const Qt::KeyboardModifiers held = dice_.oneIn(10) ? dice_.pick(heldKeys) : Qt::NoModifier;
    tell("click");
    QTest::mouseMove(spot.window, spot.position);
    for (int count = dice_.oneIn(10) ? 2 : 1; count > 0; --count) {
        // QTest lets time pass after a release, so that two clicks are never taken for a double one.
        if (count == 1) QTest::lastMouseTimestamp -= QTest::mouseDoubleClickInterval / 2;
        if (spot.window) QTest::mousePress(spot.window, button, held, spot.position);
        if (spot.window) QTest::mouseRelease(spot.window, button, held, spot.position);
    }
}

void Monkey::drag(QWidget& top) {
    Spot spot = spotIn(top);
    const Qt::MouseButton button = dice_.oneIn(8) ? Qt::MiddleButton : Qt::LeftButton;
    const QRect bounds = top.rect();
    tell("drag");
    QTest::mousePress(spot.window, button, {}, spot.position);
    for (int count = dice_.between(1, 4); count > 0 && spot.window; --count) {
        const QPoint next = spot.position + QPoint{dice_.between(-300, 300), dice_.between(-150, 150)};
        if (bounds.contains(next)) QTest::mouseMove(spot.window, spot.position = next);
    }
    if (spot.window) QTest::mouseRelease(spot.window, button, {}, spot.position);
}

void Monkey::scroll(QWidget& top) {
    const Spot spot = spotIn(top);
    const QPoint turn(0, 120 * dice_.between(-12, 12));
    tell("scroll");
    QWheelEvent event(spot.position, top.mapToGlobal(spot.position), {}, turn, Qt::NoButton,
                      dice_.oneIn(3) ? dice_.pick(heldKeys) : Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(spot.window, &event);
}

void Monkey::pressKeys(QWidget& top) {
    const QPointer<QWindow> window = top.windowHandle();
    const bool isLetter = dice_.oneIn(4);
    const auto key =
        isLetter ? static_cast<Qt::Key>(dice_.between(Qt::Key_A, Qt::Key_Z)) : dice_.pick(commonKeys);
    const QKeyCombination keys(dice_.oneIn(4) ? dice_.pick(heldKeys) : Qt::NoModifier, key);
    const bool isPlainText = key < Qt::Key_Escape && keys.keyboardModifiers() == Qt::NoModifier;
    tell("press " + QKeySequence(keys).toString());
    // Only an arrow or a page key is held down: any other might open a dialog, which must not be typed in.
    const bool repeats = key >= Qt::Key_Left && key <= Qt::Key_PageDown;
    for (int count = repeats ? dice_.between(1, 5) : 1; count > 0; --count)
        press(window, keys, isPlainText ? QString(QChar(key).toLower()) : QString());
}

void Monkey::pressShortcut(QWidget& top) {
    QList<QKeySequence> all{Qt::Key_Escape};
    for (const QWidget* widget : top.findChildren<QWidget*>() + QWidgetList{&top}) {
        if (!widget->isVisible()) continue;
        for (const QAction* action : widget->actions()) all << action->shortcuts();
        for (const QShortcut* shortcut : widget->findChildren<QShortcut*>(Qt::FindDirectChildrenOnly))
            all << shortcut->keys();
    }
    const QKeySequence keys = dice_.pick(all);
    // Restyling the window takes as long as a hundred other gestures.
    const QStringList restyling{"F5", "Ctrl++", "Ctrl+=", "Ctrl+-", "Ctrl+0", "Ctrl+Shift+D"};
    if (restyling.contains(keys.toString()) && !dice_.oneIn(4)) return pressKeys(top);
    tell("press " + keys.toString());
    if (!keys.isEmpty()) press(top.windowHandle(), keys[0]);
}

void Monkey::type(QWidget& top) {
    const Spot spot = spotIn(top, true);
    const QString text = dice_.pick(typedTexts);
    tell("type " + text);
    QTest::mouseClick(spot.window, Qt::LeftButton, {}, spot.position);
    const auto isTyping = [&] {
        const QWidget* focus = QApplication::focusWidget();
        return focus != nullptr && focus->testAttribute(Qt::WA_InputMethodEnabled) &&
               focus->window()->windowHandle() == spot.window;
    };
    if (isTyping() && QApplication::focusWidget()->height() < 100) press(spot.window, Qt::CTRL | Qt::Key_A);
    for (const QChar letter : text)
        if (isTyping()) press(spot.window, static_cast<Qt::Key>(letter.toUpper().unicode()), letter);
    if (dice_.oneIn(2) && isTyping()) press(spot.window, Qt::Key_Return);
}

void Monkey::chooseFrom(QMenu& menu) {
    if (menu.isEmpty()) return menu.hide();
    QAction* action = dice_.pick(menu.actions());
    tell("choose " + action->text());
    menu.setActiveAction(action);
    if (action->menu() == nullptr) press(menu.windowHandle(), Qt::Key_Return);
}

void Monkey::resize(QWidget& top) {
    if (top.isFullScreen()) return;
    const QSize size{dice_.between(500, 2000), dice_.between(400, 1200)};
    tell(QString("resize %1x%2").arg(size.width()).arg(size.height()));
    top.resize(size);
}

/// Clicks alone would seldom reach the far end of the list.
void Monkey::openLesson() {
    if (whole_.menus.presenter().isPresenting()) return;
    course::CoursePage* page = course::CoursePage::openIn(whole_.window).value();
    const QString id = dice_.pick(page->course().lessons).id;
    tell("open the lesson " + id);
    page->openLesson(id);
}

}  // namespace warpglass::stress

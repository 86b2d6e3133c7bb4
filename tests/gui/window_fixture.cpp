#include "tests/gui/window_fixture.hpp"

#include <QApplication>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTest>

#include "app/pages/page_list.hpp"
#include "app/window/application.hpp"

namespace warpglass::test {
namespace {

QPushButton& buttonStartingWith(const QWidget& window, const QString& text) {
    QApplication::processEvents();
    QPushButton* found = nullptr;
    for (QPushButton* button : window.findChildren<QPushButton*>())
        if (button->isVisible() && button->text().startsWith(text) &&
            (found == nullptr || button->text().size() < found->text().size()))
            found = button;
    if (found == nullptr) throw std::runtime_error("No visible button says: " + text.toStdString());
    return *found;
}

}  // namespace

Page& WindowFixture::open(const QString& pageId) {
    open(std::make_unique<MainWindow>(allPages()), pageId);
    return *window_->currentPage();
}

void WindowFixture::open(std::unique_ptr<MainWindow> window, const QString& pageId) {
    window_ = std::move(window);
    if (const auto page = window_->openPage(pageId); !page) throw std::runtime_error(page.error().text());
    window_->show();
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get())) throw std::runtime_error("The window did not open.");
    if (const auto drawn = waitForPicture(*window_); !drawn) throw std::runtime_error(drawn.error().text());
}

void WindowFixture::click(const QString& text) const {
    QTest::mouseClick(&buttonStartingWith(*window_, text), Qt::LeftButton);
    QApplication::processEvents();
}

void WindowFixture::click(QWidget& widget, QPointF position) {
    QTest::mouseClick(&widget, Qt::LeftButton, {}, position.toPoint());
    QApplication::processEvents();
}

void WindowFixture::choose(const QString& button, const QString& entry) const {
    QMenu* menu = buttonStartingWith(*window_, button).menu();
    menu->popup(window_->pos());  // A click on the button would block until the menu closes.
    for (QAction* action : menu->actions()) {
        if (!action->text().remove('&').startsWith(entry)) continue;
        menu->setActiveAction(action);
        QTest::keyClick(menu, Qt::Key_Return);
        window_->activateWindow();
        QApplication::processEvents();
        return;
    }
    menu->close();
    throw std::runtime_error("No menu entry says: " + entry.toStdString());
}

void WindowFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    QTest::keyClick(window_->focusWidget() != nullptr ? window_->focusWidget() : window_.get(), key,
                    modifiers);
    QApplication::processEvents();
}

void WindowFixture::type(QWidget& field, const QString& text) {
    field.setFocus();
    QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&field, text);
    QApplication::processEvents();
}

std::string WindowFixture::visibleText() const {
    QApplication::processEvents();
    std::string text;
    for (const QLabel* label : window_->findChildren<QLabel*>())
        if (label->isVisible()) text += label->text().toStdString() + '\n';
    return text;
}

void WindowFixture::keepPicture(const QString& name) const {
    const QString folder = qEnvironmentVariable("WARPGLASS_TEST_PICTURES");
    if (folder.isEmpty()) return;
    QApplication::processEvents();
    EXPECT_TRUE(saveScreenshot(*window_, folder + '/' + name + ".png"));
}

bool WindowFixture::waitUntil(const std::function<bool()>& done) {
    return QTest::qWaitFor(done, 30'000);
}

}  // namespace warpglass::test

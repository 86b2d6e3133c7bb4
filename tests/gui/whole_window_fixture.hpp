#pragma once

#include <QAccessible>
#include <QApplication>
#include <QSettings>
#include <QTest>
#include <optional>

#include "app/menus/menus.hpp"
#include "app/pages/page_list.hpp"
#include "app/window/application.hpp"
#include "tests/gui/window_fixture.hpp"
#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"

namespace warpglass::test {

/// The window with its menus and settings, as a user has it.
class WholeWindowFixture : public WindowFixture {
protected:
    void SetUp() override { start("course"); }
    void TearDown() override { menus.reset(); }

    void start(const QString& pageId) {
        menus.reset();
        open(std::make_unique<MainWindow>(allPages(), &settings), pageId);
        menus.emplace(window(), warpglassPath().c_str());
    }

    void showScene(const QJsonObject& scene) const {
        const auto opened = window().openScene(scene);
        ASSERT_TRUE(opened) << opened.error().text();
        ASSERT_TRUE(waitForPicture(window()));
    }

    Page& page() const { return *window().currentPage(); }

    static QString nameOf(QWidget* widget) {
        return widget != nullptr ? QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name)
                                 : QString();
    }

    /// Presses Tab until the focus is on something whose name starts so.
    void tabTo(const QString& name) const {
        for (int presses = 0; presses < 80; ++presses) {
            if (nameOf(window().focusWidget()).startsWith(name)) return;
            press(Qt::Key_Tab);
        }
        throw std::runtime_error("Tab does not reach " + name.toStdString());
    }

    Scratch scratch;
    QSettings settings{QString::fromStdString(scratch / "settings.ini"), QSettings::IniFormat};
    std::optional<menus::Menus> menus;
};

}  // namespace warpglass::test

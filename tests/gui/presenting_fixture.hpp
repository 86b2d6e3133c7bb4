#pragma once

#include <QFileDialog>
#include <QSettings>
#include <QTest>
#include <optional>

#include "app/menus/menus.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/pages/page_list.hpp"
#include "app/window/application.hpp"
#include "tests/gui/window_fixture.hpp"
#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_data.hpp"

namespace warpglass::test {

/// The window with every page, its menus and its presenter.
class Presenting : public WindowFixture {
protected:
    void SetUp() override {
        menus_.reset();
        open(std::make_unique<MainWindow>(allPages(), &settings_), "launch");
        menus_.emplace(window(), warpglassPath().c_str());
    }

    menus::Menus& menus() { return *menus_; }
    presenting::Presenter& presenter() { return menus_->presenter(); }
    QJsonObject facts() const { return window().currentPage()->facts(); }
    QString deckFile() const {
        return scratch_.write("week.warpdeck", readData("formats/format-1.warpdeck")).c_str();
    }

    void activate() const {
        window().activateWindow();
        ASSERT_TRUE(QTest::qWaitForWindowActive(&window()));
    }

    void clickOn(Qt::Key key = Qt::Key_PageDown) const {
        press(key);
        ASSERT_TRUE(waitForPicture(window()));
    }

    void chooseFile(const std::string& path) const {
        auto* dialog = &find<QFileDialog>();
        emit dialog->fileSelected(path.c_str());
        delete dialog;
    }

    course::LessonPanel& lessonPanel() const { return find<course::LessonPanel>(); }

private:
    Scratch scratch_;
    QSettings settings_{QString::fromStdString(scratch_ / "settings.ini"), QSettings::IniFormat};
    std::optional<menus::Menus> menus_;
};

}  // namespace warpglass::test

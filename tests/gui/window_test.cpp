#include <QAction>
#include <QFontInfo>
#include <QRawFont>
#include <QSettings>
#include <QTemporaryDir>
#include <QTextLayout>
#include <algorithm>
#include <cmath>

#include "tests/gui/window_fixture.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass::test {
namespace {

/// A page that counts presses of F6.
class CounterPage : public Page {
public:
    CounterPage() {
        auto* count = new QAction("Count", this);
        count->setShortcut(Qt::Key_F6);
        connect(count, &QAction::triggered, this, [this] { ++count_; });
        addAction(count);
        markPictureReady();
    }
    QJsonObject state() const override { return {{"count", count_}}; }
    void setState(const QJsonObject& state) override { count_ = state["count"].toInt(count_); }

private:
    int count_ = 0;
};

class Window : public WindowFixture {
protected:
    void openCounters(QSettings* settings = nullptr) {
        const auto make = [this] { return ++pagesBuilt, new CounterPage; };
        open(std::make_unique<MainWindow>(std::vector<PageEntry>{{"one", "One", make}, {"two", "Two", make}},
                                          settings),
             {});
    }
    int count() const { return window().currentPage()->state()["count"].toInt(); }

    int pagesBuilt = 0;
};

TEST_F(Window, BuildsAPageWhenItIsFirstOpened) {
    openCounters();
    EXPECT_EQ(pagesBuilt, 1);
    click("Two");
    press(Qt::Key_1, Qt::ControlModifier);
    EXPECT_EQ(window().currentPage()->accessibleName(), "One");
    EXPECT_EQ(pagesBuilt, 2);
}

TEST_F(Window, OnlyTheOpenPageGetsItsShortcuts) {
    openCounters();
    choose("Menu", "Count");
    click("Two");
    press(Qt::Key_F6);
    press(Qt::Key_F6);
    EXPECT_EQ(count(), 2);
    click("One");
    EXPECT_EQ(count(), 1);
}

TEST_F(Window, OnePageOpensAnother) {
    openCounters();
    emit window().currentPage()->openRequested("two", {{"count", 7}});
    EXPECT_EQ(window().currentPage()->accessibleName(), "Two");
    EXPECT_EQ(count(), 7);
}

TEST_F(Window, StartsAsItWasLeft) {
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    openCounters(&settings);
    click("Two");
    press(Qt::Key_F6);
    press(Qt::Key_D, Qt::ControlModifier | Qt::ShiftModifier);
    press(Qt::Key_Equal, Qt::ControlModifier);
    window().close();
    applyTheme(makeTheme(ThemeMode::Light));

    openCounters(&settings);
    EXPECT_EQ(window().currentPage()->accessibleName(), "Two");
    EXPECT_EQ(count(), 1);
    EXPECT_EQ(theme().mode, ThemeMode::Dark);
    EXPECT_DOUBLE_EQ(theme().scale, 1.1);
}

TEST_F(Window, NamesThePagesThatExist) {
    openCounters();
    EXPECT_THAT(window().openPage("three").error().text(), testing::HasSubstr("one, two"));
}

TEST_F(Window, DrawsCodeWithoutLigatures) {
    openCounters();
    const QFont code = theme().font(TextRole::Code);
    EXPECT_THAT(QFontInfo(code).family().toStdString(), testing::StartsWith("Warpglass Mono"));
    QTextLayout layout("<<<a<=b>>>", code);
    layout.beginLayout();
    layout.createLine();
    layout.endLayout();
    EXPECT_EQ(layout.glyphRuns().front().glyphIndexes(),
              QRawFont::fromFont(code).glyphIndexesForString(layout.text()));
}

/// The contrast ratio of the Web Content Accessibility Guidelines.
double contrast(const QColor& a, const QColor& b) {
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double c) {
            return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF());
    };
    return (std::max(luminance(a), luminance(b)) + 0.05) / (std::min(luminance(a), luminance(b)) + 0.05);
}

TEST(Theme, TextStandsOutFromItsBackground) {
    for (const ThemeMode mode : {ThemeMode::Light, ThemeMode::Dark}) {
        const Theme t = makeTheme(mode);
        for (const QColor& ink : {t.text, t.muted, t.accent, t.good, t.warning, t.bad, t.gridInk, t.keyword,
                                  t.type, t.literal, t.comment})
            EXPECT_GE(contrast(ink, t.card), 4.5) << ink.name().toStdString();
        for (const QColor& ink : t.inks) EXPECT_GE(contrast(ink, t.card), 4.5) << ink.name().toStdString();
        for (const QColor& fill : t.fills)
            EXPECT_GE(contrast(t.onFill, fill), 6.5) << fill.name().toStdString();
        EXPECT_GE(contrast(t.accent, t.accentFill), 4.5);
        EXPECT_GE(contrast(t.bad, t.badFill), 4.5);
    }
}

}  // namespace
}  // namespace warpglass::test

#include <QApplication>
#include <QClipboard>
#include <QDropEvent>
#include <QFileDialog>
#include <QJsonDocument>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSettings>
#include <QTest>
#include <QTreeWidget>
#include <filesystem>

#include <rapidcheck/gtest.h>

#include "app/course/course_reader.hpp"
#include "app/exporting/pictures.hpp"
#include "app/menus/menus.hpp"
#include "app/pages/course/course_page.hpp"
#include "app/pages/course/lesson_panel.hpp"
#include "app/pages/page_list.hpp"
#include "app/presenting/notes_window.hpp"
#include "app/scene/scene_file.hpp"
#include "app/window/application.hpp"
#include "tests/gui/window_fixture.hpp"
#include "tests/support/run_warpglass.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/test_data.hpp"
#include "widgets/editor/code_editor.hpp"
#include "widgets/step/picture_view.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::test {
namespace {

using testing::HasSubstr;
using testing::Not;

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

TEST_F(Presenting, TheClickerGoesThroughStepsThenTheAnswerThenTheNextSlide) {
    ASSERT_TRUE(window().openFile(deckFile()));
    activate();
    press(Qt::Key_F5);
    EXPECT_TRUE(window().isFullScreen());
    clickOn();
    clickOn();
    EXPECT_EQ(facts().value("selected")["thread"].toInt(), 2);
    EXPECT_THAT(visibleText(), HasSubstr("Who idles"));
    EXPECT_THAT(visibleText(), Not(HasSubstr("The last thread.")));
    clickOn();
    EXPECT_THAT(visibleText(), HasSubstr("The last thread."));
    EXPECT_EQ(facts()["idle_threads"].toInt(), 1);
    clickOn();
    clickOn();
    EXPECT_EQ(facts().value("access")["cost"].toInt(), 8);
    clickOn(Qt::Key_PageUp);
    EXPECT_EQ(presenter().screen(), (presenting::Screen{0, true}));
    clickOn(Qt::Key_PageUp);
    EXPECT_EQ(facts().value("selected")["thread"].toInt(), 2);
    clickOn(Qt::Key_PageUp);
    EXPECT_EQ(facts().value("selected")["thread"].toInt(), 1);
}

TEST_F(Presenting, BlanksEnlargesAndLeavesEverythingAsItWas) {
    const QImage before = exporting::imageOf(window());
    press(Qt::Key_F5);
    press(Qt::Key_B);
    EXPECT_EQ(exporting::imageOf(window()).pixelColor(100, 100), QColor(Qt::black));
    clickOn();
    EXPECT_FALSE(presenter().isBlank());
    press(Qt::Key_Z);
    const QList<exporting::View> views = exporting::viewsOf(*window().currentPage());
    ASSERT_EQ(views.size(), 1);
    EXPECT_GT(views[0].widget->width(), 0.9 * window().width());
    press(Qt::Key_Escape);
    EXPECT_FALSE(window().isFullScreen());
    window().resize(1280, 720);  // The screen of the tests is smaller than that.
    activate();
    settleLayouts();
    EXPECT_TRUE(exporting::imageOf(window()) == before);
}

TEST_F(Presenting, LeavesNoPageAskingForMoreRoomThanBefore) {
    const auto needs = [&] {
        QMap<QString, QSize> sizes;
        for (const QString& id : window().pageIds()) {
            EXPECT_TRUE(window().openScene({{"page", id}}) && waitForPicture(window()));
            sizes[id] = window().minimumSize();
        }
        return sizes;
    };
    const QMap<QString, QSize> before = needs();
    for (const QString& id : window().pageIds()) {
        ASSERT_TRUE(
            presenter().start({.slides = {{.scene = {{"page", id}}}, {.scene = {{"page", "launch"}}}}}));
        ASSERT_TRUE(waitForPicture(window()));
        presenter().next();
        presenter().stop();
    }
    const QMap<QString, QSize> after = needs();
    EXPECT_TRUE(window().size() == QSize(1280, 720));
    for (const QString& id : window().pageIds()) {
        // Words differ or wrap a little. In the hall, all is a quarter larger.
        EXPECT_LE(after[id].width(), 1.1 * before[id].width()) << id.toStdString();
        EXPECT_LE(after[id].height(), 1.1 * before[id].height()) << id.toStdString();
    }
}

TEST_F(Presenting, TheNotesShowTheAnswerAndAPictureOfWhatComesNext) {
    ASSERT_TRUE(presenter().start(presenting::readDeck(deckFile()).value()));
    presenting::NotesWindow notes(presenter(), warpglassPath().c_str());
    notes.show();
    EXPECT_THAT(notes.findChild<QPlainTextEdit*>()->toPlainText().toStdString(),
                testing::AllOf(HasSubstr("Count them."), HasSubstr("The last thread.")));
    EXPECT_TRUE(waitUntil([&] { return !notes.findChild<QLabel*>("nextPicture")->pixmap().isNull(); }));
    QTest::keyClick(&notes, Qt::Key_PageDown);
    EXPECT_TRUE(std::ranges::any_of(notes.findChildren<QLabel*>(), [](const QLabel* label) {
        return label->text() == "Steps left on this slide: 1\nNext: the answer";
    }));
    QTest::keyClick(&notes, Qt::Key_End);
    EXPECT_EQ(presenter().screen().slide, 1U);
}

TEST_F(Presenting, ADroppedDeckIsRecentAndEachChangeToItIsSaved) {
    const QString path = deckFile();
    QMimeData dropped;
    dropped.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QDropEvent drop({9, 9}, Qt::CopyAction, &dropped, Qt::LeftButton, {});
    QApplication::sendEvent(&window(), &enter);
    QApplication::sendEvent(&window(), &drop);
    auto& recent = find<QMenu>("recentFiles");
    emit recent.aboutToShow();
    EXPECT_EQ(recent.actions().front()->text(), path);

    window().currentPage()->setState({{"grid", "7"}});
    click("Add the page");
    type(*qobject_cast<QLineEdit*>(find<menus::DeckWindow>().focusWidget()), "Seven");
    click("Up");
    const presenting::Deck saved = presenting::readDeck(path).value();
    ASSERT_EQ(saved.slides.size(), 3U);
    EXPECT_EQ(saved.slides[0].title, "Seven");
    EXPECT_EQ(saved.slides[0].scene["grid"].toString(), "7x1x1");
    EXPECT_TRUE(saved == find<menus::DeckWindow>().deck());
}

TEST_F(Presenting, CopiesThePageAndListsTheKeys) {
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(QApplication::clipboard()->image().size(), 2 * window().currentPage()->size());
    press(Qt::Key_F1);
    for (const char* key : {"Ctrl+D", "F5", "Esc"})
        EXPECT_GE(find<QTreeWidget>().findItems(key, Qt::MatchRecursive).size(), 1) << key;
}

TEST_F(Presenting, TheExportMenuSavesOneViewAndAnimatesInTheBackground) {
    const Scratch folder;
    window().currentPage()->setState({{"grid", "1"}, {"block", "2"}, {"data", "2"}});
    auto& menu = find<QMenu>("export");
    emit menu.aboutToShow();
    for (const std::string format : {"SVG", "GIF"}) {
        for (QAction* entry : menu.actions().back()->menu()->actions())
            if (entry->text().contains(format.c_str())) entry->trigger();
        const std::string path = folder / ("view." + format);
        chooseFile(path);
        ASSERT_TRUE(waitUntil([&] { return readFile(path).has_value(); }));
        EXPECT_THAT(*readFile(path), HasSubstr(format == "SVG" ? ">The one warp of block 0<" : "GIF89a"));
    }
}

TEST_F(Presenting, TwoHandoutsAreDrawnAtOnce) {
    const Scratch folder;
    ASSERT_TRUE(window().openFile(deckFile()));
    for (const char* entry : {"Without", "With "}) {
        choose("Handout", entry);
        chooseFile(folder / (entry + std::string("1.2")));
    }
    EXPECT_TRUE(
        waitUntil([&] { return readFile(folder / "Without1.2.pdf") && readFile(folder / "With 1.2.pdf"); }));
}

TEST_F(Presenting, ANameThatGetsItsSuffixReplacesNoFileUnasked) {
    const Scratch folder;
    const std::string path = folder.write("week 1.2.warpdeck", "precious");
    ASSERT_TRUE(window().openFile(deckFile()));
    for (const QMessageBox::StandardButton answer : {QMessageBox::No, QMessageBox::Yes}) {
        click("Save as");
        chooseFile(folder / "week 1.2");
        EXPECT_EQ(readFile(path).value(), "precious");
        find<QMessageBox>().button(answer)->click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    EXPECT_EQ(presenting::readDeck(path.c_str()).value().slides.size(), 2U);
}

TEST_F(Presenting, ADeckWhoseFileCannotBeWrittenIsSavedElsewhere) {
    const QString path = deckFile();
    ASSERT_TRUE(window().openFile(path));
    click("Save as");
    chooseFile(path.toStdString() + "/no folder.warpdeck");
    delete &find<QMessageBox>();
    click("Add the page");
    EXPECT_EQ(presenting::readDeck(path).value().slides.size(), 3U);

    std::filesystem::remove(path.toStdString());
    std::filesystem::create_directory(path.toStdString());
    QString elsewhere;
    QObject::connect(
        &window(), &MainWindow::fileUsed, &menus(), [&](const QString& used) { elsewhere = used; },
        Qt::SingleShotConnection);
    click("Add the page");
    EXPECT_EQ(presenting::readDeck(elsewhere).value().slides.size(), 4U);
    EXPECT_THAT(find<QMessageBox>().text().toStdString(), HasSubstr(elsewhere.toStdString()));
}

TEST_F(Presenting, WhatAnotherProgramWritesToTheDeckIsKept) {
    const QString path = deckFile();
    ASSERT_TRUE(window().openFile(path));
    auto& decks = find<menus::DeckWindow>();
    const auto retitle = [&](const QString& title) {
        presenting::Deck deck = presenting::readDeck(path).value();
        deck.title = title;
        ASSERT_TRUE(writeScene(path, deckValue(deck)));
    };
    retitle("From an editor");
    click("Add the page");
    EXPECT_EQ(decks.deck().title, "From an editor");
    EXPECT_EQ(presenting::readDeck(path).value().slides.size(), 3U);

    type(*qobject_cast<QLineEdit*>(decks.focusWidget()), "Typed meanwhile");
    retitle("From an editor, again");
    EXPECT_EQ(presenting::readDeck(decks.origin()).value().slides[1].title, "Typed meanwhile");
    EXPECT_EQ(presenting::readDeck(path).value().title, "From an editor, again");
}

TEST_F(Presenting, TheDecksWindowHidesAnswersAndNotesUntilAsked) {
    const auto showsTheAnswer = [&] {
        return std::ranges::any_of(
            find<menus::DeckWindow>().findChildren<QPlainTextEdit*>(), [](const auto* field) {
                return field->isVisible() && field->toPlainText() == "The last thread.";
            });
    };
    ASSERT_TRUE(window().openFile(deckFile()));
    EXPECT_FALSE(showsTheAnswer());
    click("Answer and notes");
    EXPECT_TRUE(showsTheAnswer());
    menus().present();
    presenter().stop();
    ASSERT_TRUE(waitUntil([&] { return find<menus::DeckWindow>().isVisible(); }));
    EXPECT_FALSE(showsTheAnswer());
    click("Drop the answer");
    EXPECT_TRUE(find<menus::DeckWindow>().deck().slides[0].answerScene.isEmpty());
}

TEST_F(Presenting, TheDeckIsThereAgainAtTheNextStart) {
    ASSERT_TRUE(window().openFile(deckFile()));
    find<menus::DeckWindow>().select(1);
    window().close();
    SetUp();
    menus().resumeDeck();
    menus().present();
    EXPECT_EQ(presenter().deck().slides.size(), 2U);
    EXPECT_EQ(presenter().screen().slide, 1U);
}

TEST_F(Presenting, ASlideWithAMistypedPageIsNamedOnOpening) {
    find<menus::DeckWindow>().load(
        {.slides = {{.scene = {{"page", "launch"}}}, {.scene = {{"page", "lanch"}}}}}, {});
    find<menus::DeckWindow>().showDeck();
    EXPECT_THAT(visibleText(), HasSubstr("Slide 2: there is no page \"lanch\"."));
}

TEST_F(Presenting, EnlargedWarpsNumberTheirLanes) {
    ASSERT_TRUE(window().openScene({{"page", "step"}, {"example", "reduction"}}) && waitForPicture(window()));
    ASSERT_TRUE(presenter().start({}));
    const auto& warps = find<step::PictureView>("Warps");
    const QList<exporting::View> views = exporting::viewsOf(*window().currentPage());
    const auto card = std::ranges::find_if(
        views, [&](const exporting::View& view) { return view.widget->isAncestorOf(&warps); });
    presenter().enlarge(static_cast<int>(card - views.begin()) + 1);
    keepPicture("enlarged-warps");
    EXPECT_GT(warps.height(), 0.7 * window().height());
    EXPECT_THAT(warps.picture().words().toStdString(), HasSubstr("31"));
}

TEST_F(Presenting, ASlideThatIsBroughtBackIsShown) {
    ASSERT_TRUE(window().openFile(deckFile()));
    click("Remove");
    EXPECT_EQ(window().currentPageId(), "step");
    click("Bring back");
    EXPECT_EQ(window().currentPageId(), "launch");
}

TEST_F(Presenting, ClicksThatComeWhileThePlateIsBusyAreAllPlayed) {
    const QJsonObject scene{{"page", "heat"}, {"size", 60}, {"steps", 0}};
    ASSERT_TRUE(presenter().start({.slides = {{.scene = scene, .steps = 5}, {.scene = scene}}}));
    for (int clicks = 0; clicks < 4; ++clicks) presenter().next();
    presenter().previous();
    EXPECT_EQ(presenter().stepsLeft(), 2);
    EXPECT_TRUE(
        waitUntil([&] { return window().currentPage()->hasPicture() && facts()["steps"] == 3 * 12; }));
}

TEST_F(Presenting, AHeatKernelThatWasOpenAlreadyScrollsToItsUpdate) {
    ASSERT_TRUE(window().openScene({{"page", "heat"},
                                    {"size", 64},
                                    {"kernel", "shared"},
                                    {"emulate", true},
                                    {"steps", 1},
                                    {"tab", "source"}}));
    ASSERT_TRUE(waitForPicture(window()));
    ASSERT_TRUE(presenter().start({}));
    const CodeEditor& editor = *window().currentPage()->findChild<CodeEditor*>();
    const int update = editor.document()->find("next[i] =").blockNumber() + 1;
    ASSERT_GT(update, 1);
    const auto isInSight = [&](int line) {
        return editor.viewport()->rect().contains(editor.gutterRectOf(line));
    };
    EXPECT_TRUE(waitUntil([&] { return isInSight(update); }));
    EXPECT_FALSE(isInSight(1)) << "The whole kernel fits, so nothing had to scroll.";
}

TEST_F(Presenting, ALessonChosenInALectureIsPresentedAndThenGoesOnFromThere) {
    course::CoursePage* contents = course::CoursePage::openIn(window()).value();
    press(Qt::Key_F5);
    ASSERT_TRUE(contents->openLesson("coalescing"));
    ASSERT_TRUE(waitUntil([&] { return !presenter().deck().slides.empty(); }));
    EXPECT_EQ(window().sidePanel(), nullptr);
    ASSERT_TRUE(presenter().goTo({presenting::slideOfStep(lessonPanel().lesson(), 2), true}));
    presenter().stop();
    EXPECT_EQ(window().sidePanel(), &lessonPanel());
    EXPECT_EQ(lessonPanel().stop(), (course::Stop{2, true}));
    window().showSidePanel(nullptr);
    EXPECT_EQ(theme().scale, 1);
}

TEST_F(Presenting, WithReducedMotionThePlateWaitsToBeStarted) {
    window().findChild<QAction*>("reducedMotion")->trigger();
    const Page* plate = window().openPage("heat").value();
    EXPECT_TRUE(waitUntil([&] { return !plate->state()["playing"].toBool(); }));
    press(Qt::Key_P);
    EXPECT_TRUE(plate->state()["playing"].toBool());
}

TEST(LessonAsDeck, AnAnswerBeginsWithWhatIsRight) {
    const course::Course all = course::readCourse().value();
    const auto answerOf = [&](const char* lesson, std::size_t step) {
        const course::Lesson& found = *all.findLesson(lesson);
        return presenting::deckOf(found).slides[presenting::slideOfStep(found, step)].answer.toStdString();
    };
    EXPECT_THAT(answerOf("coalescing", 2), testing::StartsWith("No, the same 4. The lines cross"));
    EXPECT_THAT(answerOf("grid-2d", 1), testing::StartsWith("It is 58. "));
    EXPECT_THAT(answerOf("global-index", 1), testing::StartsWith("Two whole blocks"));
}

TEST(ProjectorTheme, TextHasAContrastOfSevenToOne) {
    EXPECT_NEAR(contrast(Qt::black, Qt::white), 21, 1e-6);
    for (const ThemeMode mode : {ThemeMode::Light, ThemeMode::Dark}) {
        const Theme t = makeProjectorTheme(mode, 1);
        for (const QColor& ink : {t.text, t.muted, t.accent, t.good, t.warning, t.bad, t.gridInk, t.keyword,
                                  t.type, t.literal, t.comment, t.ink(4)})
            for (const QColor& ground : {t.card, t.window, t.well, t.accentFill, t.badFill, t.onStrong})
                EXPECT_GE(contrast(ink, ground), 7);
        for (const QColor& fill : t.fills) EXPECT_GE(contrast(t.onFill, fill), 7);
    }
}

RC_GTEST_PROP(DeckFile, ADamagedOneIsRefusedOrSurvivesSaving, ()) {
    QByteArray bytes = QByteArray::fromStdString(readData("formats/format-1.warpdeck"));
    for (int damage = *rc::gen::inRange(1, 3); damage > 0; --damage)
        bytes[*rc::gen::resize(100, rc::gen::inRange<qsizetype>(0, bytes.size()))] =
            *rc::gen::arbitrary<char>();
    const auto deck = presenting::parseDeck(bytes, "week.warpdeck");
    if (deck)
        RC_ASSERT(presenting::parseDeck(QJsonDocument(deckValue(*deck)).toJson(), {}).value() == *deck);
    else
        RC_ASSERT(deck.error().text().find("week.warpdeck") != std::string::npos);
}

}  // namespace
}  // namespace warpglass::test

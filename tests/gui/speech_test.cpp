// What a screen reader is told, from the events that Qt hands to the system.
#include "app/pages/course/course_page.hpp"
#include "tests/gui/screen_reader/screen_reader.hpp"
#include "tests/gui/whole_window_fixture.hpp"

namespace warpglass::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Speech : public WholeWindowFixture {
protected:
    Speech() {
        pretendScreenReader(true);
        QAccessible::installUpdateHandler([](QAccessibleEvent* event) {
            if (event->type() != QAccessible::ObjectShow || event->object() == nullptr ||
                event->object()->objectName() != "announcer")
                return;
            EXPECT_EQ(event->accessibleInterface()->role(), QAccessible::Notification);
            said = event->accessibleInterface()->text(QAccessible::Name).toStdString();
        });
    }
    ~Speech() override {
        QAccessible::installUpdateHandler(nullptr);
        pretendScreenReader(false);
    }

    std::string saidAfter(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        said.clear();
        press(key, modifiers);
        EXPECT_TRUE(waitUntil([] { return !said.empty(); }));
        return said;
    }

    static inline std::string said;
};

TEST_F(Speech, TellsOfTheSelectedThreadOnLaunch) {
    showScene({{"page", "launch"},
               {"grid", "4"},
               {"block", "64"},
               {"data", "256"},
               {"selectedBlock", "2"},
               {"selectedThread", 32}});
    const std::string words = saidAfter(Qt::Key_Right);
    EXPECT_THAT(words, HasSubstr("Block 2. Thread 33: warp 1, lane 1"));
    EXPECT_THAT(words, HasSubstr("161"));
}

TEST_F(Speech, TellsOfTheStepAndOfEachLaneOnTheWay) {
    showScene({{"page", "step"}, {"example", "reduction"}});
    EXPECT_THAT(saidAfter(Qt::Key_F10), ContainsRegex("hread 0 of block 0: warp 0, lane 0. Line [0-9]+. .+"));
    find<QWidget>("Warps").setFocus();
    press(Qt::Key_Right);
    const std::string passed = saidAfter(Qt::Key_Right);
    EXPECT_THAT(passed, ContainsRegex("lane [12]"));
    EXPECT_THAT(saidAfter(Qt::Key_Return), HasSubstr(passed.substr(0, passed.find('.')) + ". Line"));
}

TEST_F(Speech, TellsOfTheCallOnProgram) {
    showScene({{"page", "program"}, {"example", "vector-add"}, {"at", "start"}});
    EXPECT_THAT(saidAfter(Qt::Key_Right), ContainsRegex("Call 1 of [0-9]+, cudaMalloc, on line [0-9]+. .+"));
    tabTo("Host and device memory");
    EXPECT_THAT(QAccessible::queryAccessibleInterface(window().focusWidget())
                    ->text(QAccessible::Description)
                    .toStdString(),
                HasSubstr("d_a"));
}

TEST_F(Speech, TellsOfTheCellOnHeat) {
    showScene({{"page", "heat"}, {"size", 32}, {"playing", false}, {"step", 0}});
    press(Qt::Key_Right);
    EXPECT_THAT(saidAfter(Qt::Key_Right), HasSubstr("Column 17, row 16: 20.0 degrees."));
}

TEST_F(Speech, TellsOfASlideAndOfALessonsStep) {
    const presenting::Deck deck = presenting::readDeck("threads").value();
    ASSERT_TRUE(menus->presenter().start(deck, {}));
    EXPECT_THAT(saidAfter(Qt::Key_End), HasSubstr(deck.slides.back().title.toStdString()));
    menus->presenter().stop();

    course::CoursePage& contents = *course::CoursePage::openIn(window()).value();
    const course::Lesson& lesson = contents.course().lessons.front();
    ASSERT_TRUE(contents.openLesson(lesson.id));
    EXPECT_TRUE(waitUntil([&] {
        return said.find(lesson.steps.front().heading.toStdString()) != std::string::npos;
    })) << said;
}

}  // namespace
}  // namespace warpglass::test

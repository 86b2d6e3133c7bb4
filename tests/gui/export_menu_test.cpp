#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QTreeWidget>

#include "tests/gui/presenting_fixture.hpp"

namespace warpglass::test {
namespace {

using testing::HasSubstr;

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

}  // namespace
}  // namespace warpglass::test

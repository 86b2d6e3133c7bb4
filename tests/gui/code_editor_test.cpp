#include "widgets/editor/code_editor.hpp"

#include <QApplication>
#include <QTest>
#include <QTextBlock>

#include <gmock/gmock.h>

#include "widgets/editor/other_kernels.hpp"
#include "widgets/theme/theme.hpp"

namespace warpglass::test {
namespace {

TEST(OtherKernels, GoWithTheirCommentsAndLeaveHelpersAlone) {
    const QString code = R"(// First.
__global__ void a() {
  printf("}");

}

__device__ int helper() { return 1; }

__global__ void b() {
}

// launch: b<<<1, 1>>>()
)";
    EXPECT_THAT(linesBesideKernel(code, 9), testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6, 11, 12, 13));
    EXPECT_THAT(linesBesideKernel(code, 2), testing::UnorderedElementsAre(8, 9, 10, 11, 12, 13));
}

TEST(WrappedCode, HangsBeyondItsStartAlsoWhileItIsTyped) {
    applyTheme(makeTheme(ThemeMode::Light));
    CodeEditor editor;
    editor.setWrapping(true);
    editor.resize(400, 120);
    editor.setPlainText("  x = 1");
    editor.show();
    editor.moveCursor(QTextCursor::End);
    QTest::keyClicks(&editor, QString(" + 22").repeated(60));
    QApplication::processEvents();

    const QTextBlock block = editor.document()->firstBlock();
    const QTextLayout& layout = *block.layout();
    ASSERT_GT(layout.lineCount(), 6);
    EXPECT_EQ(block.lineCount(), layout.lineCount());
    EXPECT_NEAR(layout.lineAt(1).x(), layout.lineAt(0).cursorToX(6), 1);
    EXPECT_LE(layout.lineAt(1).naturalTextRect().right(), editor.viewport()->width());
    EXPECT_TRUE(editor.viewport()->rect().contains(editor.cursorRect().center()));
}

}  // namespace
}  // namespace warpglass::test

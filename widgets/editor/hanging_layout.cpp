#include "widgets/editor/hanging_layout.hpp"

#include <QFontMetricsF>
#include <QTextBlock>
#include <algorithm>

namespace warpglass {

// Qt lays a block out when its size is first asked for, and has no hook for that but this.
QRectF HangingLayout::blockBoundingRect(const QTextBlock& block) const {
    const QRectF bounds = QPlainTextDocumentLayout::blockBoundingRect(block);
    const bool hasChanged = block.isValid() && const_cast<HangingLayout*>(this)->hang(block);
    return hasChanged ? QPlainTextDocumentLayout::blockBoundingRect(block) : bounds;
}

void HangingLayout::documentChanged(int from, int removed, int added) {
    QPlainTextDocumentLayout::documentChanged(from, removed, added);
    // Qt repaints only the edited block if it thinks that its height is the same.
    if (hang(document()->findBlock(from))) emit update();
}

bool HangingLayout::hang(QTextBlock block) {
    constexpr int hangingLetters = 4;
    if (!block.isValid() || !block.isVisible()) return false;
    QTextLayout& layout = *block.layout();
    if (layout.lineCount() < 2 || layout.lineAt(1).x() != layout.lineAt(0).x()) return false;

    const QString text = block.text();
    const auto start = std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); }) - text.begin();
    const QTextLine first = layout.lineAt(0);
    const double left = first.x(), width = first.width(), pitch = layout.lineAt(1).y() - first.y();
    const double letter = QFontMetricsF(document()->defaultFont()).horizontalAdvance(' ');
    const double indent =
        std::min(first.cursorToX(static_cast<int>(start)) - left + hangingLetters * letter, width / 3);
    if (indent < 1) return false;

    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        const double inset = line.lineNumber() == 0 ? 0 : indent;
        line.setLeadingIncluded(true);
        line.setLineWidth(width - inset);
        line.setPosition({left + inset, pitch * line.lineNumber()});
    }
    layout.endLayout();
    if (block.lineCount() != layout.lineCount()) {
        block.setLineCount(layout.lineCount());
        emit documentSizeChanged(documentSize());
    }
    return true;
}

}  // namespace warpglass

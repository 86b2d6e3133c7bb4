#include "widgets/editor/indentation.hpp"

#include <QKeyEvent>
#include <QTextBlock>
#include <QTextCursor>
#include <QTextDocument>
#include <algorithm>

namespace warpglass {
namespace {

QString indentOf(const QString& line) {
    qsizetype length = 0;
    while (length < line.size() && (line[length] == ' ' || line[length] == '\t')) ++length;
    return line.left(length);
}

/// One level, as the file's first indented statement has it.
QString indentUnit(const QTextDocument& document) {
    for (QTextBlock line = document.begin(); line.isValid(); line = line.next()) {
        QString indent = indentOf(line.next().text());
        if (line.text().endsWith('{') && indentOf(line.text()).isEmpty() && !indent.isEmpty()) return indent;
    }
    return "    ";
}

QString textBefore(const QTextCursor& cursor) {
    return cursor.block().text().left(cursor.positionInBlock());
}

QList<QTextBlock> selectedLines(const QTextCursor& cursor) {
    QList<QTextBlock> lines{cursor.document()->findBlock(cursor.selectionStart())};
    while (lines.back().next().isValid() && lines.back().next().position() < cursor.selectionEnd())
        lines << lines.back().next();
    return lines;
}

void replaceIn(const QTextBlock& line, qsizetype column, qsizetype length, const QString& text) {
    QTextCursor edit(line);
    edit.setPosition(line.position() + static_cast<int>(column));
    edit.setPosition(edit.position() + static_cast<int>(length), QTextCursor::KeepAnchor);
    edit.insertText(text);
}

void outdent(const QTextBlock& line) {
    replaceIn(line, 0, std::min(indentOf(line.text()).size(), indentUnit(*line.document()).size()), {});
}

void breakLine(QTextCursor& cursor) {
    cursor.removeSelectedText();
    const QString before = textBefore(cursor), indent = indentOf(before);
    const bool opens = before.trimmed().endsWith('{');
    const QString unit = indentUnit(*cursor.document());
    const QString after = cursor.block().text().mid(cursor.positionInBlock());
    replaceIn(cursor.block(), cursor.positionInBlock(), indentOf(after).size(), {});
    cursor.insertText('\n' + indent + (opens ? unit : QString()));
    if (!opens || !after.trimmed().startsWith('}')) return;
    const int inside = cursor.position();
    cursor.insertText('\n' + indent);
    cursor.setPosition(inside);
}

/// Puts a closing brace under the start of the line that opened it.
void closeBrace(QTextCursor& cursor) {
    int depth = 1;
    for (int at = cursor.block().position() - 1; at >= 0 && depth > 0; --at) {
        const QChar letter = cursor.document()->characterAt(at);
        depth += (letter == '}' ? 1 : 0) - (letter == '{' ? 1 : 0);
        if (depth == 0)
            replaceIn(cursor.block(), 0, cursor.positionInBlock(),
                      indentOf(cursor.document()->findBlock(at).text()));
    }
    cursor.insertText("}");
}

void indentLines(QTextCursor& cursor) {
    const QString unit = indentUnit(*cursor.document());
    if (!cursor.hasSelection()) return cursor.insertText(unit);
    for (const QTextBlock& line : selectedLines(cursor)) replaceIn(line, 0, 0, unit);
}

void toggleComment(const QTextCursor& cursor) {
    QList<QTextBlock> lines = selectedLines(cursor);
    lines.removeIf([](const QTextBlock& line) { return line.text().trimmed().isEmpty(); });
    const bool commented = std::ranges::all_of(
        lines, [](const QTextBlock& line) { return line.text().trimmed().startsWith("//"); });
    for (const QTextBlock& line : lines) {
        const qsizetype column = indentOf(line.text()).size();
        if (commented)
            replaceIn(line, column, line.text().mid(column).startsWith("// ") ? 3 : 2, {});
        else
            replaceIn(line, column, 0, "// ");
    }
}

bool edit(const QKeyEvent& key, QTextCursor& cursor) {
    const bool control = key.modifiers().testFlag(Qt::ControlModifier);
    if (control && key.key() == Qt::Key_Slash)
        toggleComment(cursor);
    else if (key.text() == "}" && !cursor.hasSelection() && textBefore(cursor).trimmed().isEmpty())
        closeBrace(cursor);
    else if (!control && (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter))
        breakLine(cursor);
    else if (!control && key.key() == Qt::Key_Tab)
        indentLines(cursor);
    else if (!control && key.key() == Qt::Key_Backtab)
        std::ranges::for_each(selectedLines(cursor), outdent);
    else
        return false;
    return true;
}

}  // namespace

bool editWithIndentation(const QKeyEvent& key, QTextCursor& cursor) {
    cursor.beginEditBlock();
    const bool handled = edit(key, cursor);
    cursor.endEditBlock();
    return handled;
}

}  // namespace warpglass

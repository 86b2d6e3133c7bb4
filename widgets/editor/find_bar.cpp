#include "widgets/editor/find_bar.hpp"

#include <QBoxLayout>
#include <QLineEdit>

#include "widgets/common/controls.hpp"
#include "widgets/editor/code_editor.hpp"

namespace warpglass {

FindBar::FindBar(CodeEditor& editor, QWidget* parent)
    : QWidget(parent),
      editor_(editor),
      field_(new QLineEdit),
      tally_(new Label({}, TextRole::Caption, &Theme::muted)) {
    field_->setObjectName("find");
    field_->setPlaceholderText(tr("Find"));
    field_->setAccessibleName(tr("Find"));
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(field_, 1);
    row->addWidget(tally_);
    const auto addButton = [this, row](const QString& text, auto act) {
        QPushButton* button = makeButton(text, ButtonLook::Compact);
        connect(button, &QPushButton::clicked, this, act);
        row->addWidget(button);
    };
    addButton(tr("Up"), [this] { search(Direction::Previous); });
    addButton(tr("Down"), [this] { search(Direction::Next); });
    addButton(tr("Done"), [this] { leave(); });
    connect(field_, &QLineEdit::textEdited, this, [this] { search(Direction::Here); });
    hide();
}

void FindBar::open() {
    const QString selected = editor_.textCursor().selectedText();
    if (!selected.isEmpty() && !selected.contains(QChar::ParagraphSeparator)) field_->setText(selected);
    show();
    field_->setFocus();
    field_->selectAll();
    search(Direction::Here);
}

void FindBar::search(Direction direction) {
    const QString text = editor_.text(), wanted = field_->text();
    QList<int> matches;
    for (qsizetype at = 0; !wanted.isEmpty() && (at = text.indexOf(wanted, at, Qt::CaseInsensitive)) >= 0;
         at += wanted.size())
        matches << static_cast<int>(at);
    setStyleFlag(field_, "invalid", matches.isEmpty() && !wanted.isEmpty());
    if (matches.isEmpty()) return tally_->setText(wanted.isEmpty() ? QString() : tr("Not found"));

    QTextCursor cursor = editor_.textCursor();
    const int from =
        cursor.selectionStart() + (direction == Direction::Next && cursor.hasSelection() ? 1 : 0);
    const qsizetype ahead = std::ranges::lower_bound(matches, from) - matches.begin();
    const qsizetype index =
        (ahead + (direction == Direction::Previous ? matches.size() - 1 : 0)) % matches.size();
    cursor.setPosition(matches[index]);
    cursor.setPosition(matches[index] + static_cast<int>(wanted.size()), QTextCursor::KeepAnchor);
    editor_.setTextCursor(cursor);
    tally_->setText(tr("%1 of %2").arg(index + 1).arg(matches.size()));
}

void FindBar::leave() {
    hide();
    editor_.setFocus();
}

void FindBar::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape) return leave();
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) return QWidget::keyPressEvent(event);
    search(event->modifiers().testFlag(Qt::ShiftModifier) ? Direction::Previous : Direction::Next);
}

}  // namespace warpglass

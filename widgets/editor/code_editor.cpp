#include "widgets/editor/code_editor.hpp"

#include <QMimeData>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

#include "core/platform/machine.hpp"
#include "widgets/common/controls.hpp"
#include "widgets/common/desktop_only.hpp"
#include "widgets/common/painting.hpp"
#include "widgets/editor/hanging_layout.hpp"
#include "widgets/editor/indentation.hpp"
#include "widgets/editor/other_kernels.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

constexpr int breakpointWidth = 18, gutterGap = 8;

struct MarkColours {
    QColor ink, fill;
};

MarkColours coloursOf(LineMark::Kind kind, const Theme& theme) {
    switch (kind) {
        case LineMark::Kind::Current: return {theme.accent, theme.accentFill};
        case LineMark::Kind::Warning: return {theme.warning, theme.warningFill};
        case LineMark::Kind::Error: return {theme.bad, theme.badFill};
        default: return {theme.muted, theme.well};
    }
}

/// Null for one that would cover the code; a sign in the gutter then stands for it.
// Qt breaks the line at these letters, and a compiler does not. The editor holds others in their place, from
// those that Unicode leaves to a program's own use.
constexpr std::pair<QChar, QChar> standIns[] = {
    {u'\u2028', u'\uFDEC'}, {u'\u2029', u'\uFDED'}, {u'\uFDD0', u'\uFDEE'}, {u'\uFDD1', u'\uFDEF'}};

QString withStandIns(QString text) {
    for (const auto& [letter, standIn] : standIns) text.replace(letter, standIn);
    return text;
}

QRectF badgeRect(const CodeEditor& editor, const LineMark& mark, const QRectF& line) {
    const Theme& t = theme();
    const auto widthOf = [metrics = QFontMetricsF(t.boldFont(TextRole::Caption)), &t](const LineMark& each) {
        return metrics.horizontalAdvance(each.badge) + t.px(14);
    };
    const QTextBlock block = editor.document()->findBlockByNumber(mark.line - 1);
    if (mark.badge.isEmpty() || line.isNull() || block.layout()->lineCount() == 0) return {};

    const QTextLine last = block.layout()->lineAt(block.layout()->lineCount() - 1);
    QRectF badge(0, line.top() + last.y() + 1, widthOf(mark), last.height() - 2);
    badge.moveRight(editor.viewport()->width() - 3);
    for (const LineMark* other = editor.marks().data(); other != &mark; ++other)
        if (other->line == mark.line && !other->badge.isEmpty()) badge.translate(-widthOf(*other) - 4, 0);
    return badge.left() >= line.left() + last.naturalTextRect().right() ? badge : QRectF();
}

QLabel* makeReadOnlyNote(CodeEditor& editor) {
    auto* note = new Label(CodeEditor::tr("To edit code, <a href=\"about\">get the desktop program</a>."),
                           TextRole::Caption, &Theme::muted);
    note->setParent(&editor);
    note->setTextFormat(Qt::RichText);
    note->setTextInteractionFlags(Qt::LinksAccessibleByMouse | Qt::LinksAccessibleByKeyboard);
    note->setAlignment(Qt::AlignRight | Qt::AlignBottom);
    QObject::connect(note, &QLabel::linkActivated, openAboutPage);
    return note;
}

}  // namespace

CodeEditor::CodeEditor(Language language, QWidget* parent)
    : QPlainTextEdit(parent), gutter_(new QWidget(this)), readOnlyNote_(makeReadOnlyNote(*this)) {
    auto* code = new QTextDocument(this);
    code->setDocumentLayout(new HangingLayout(code));
    setDocument(code);
    new Highlighter(code, language);
    setAccessibleName(tr("Code"));
    setAccessibleDescription(tr("Escape leaves the editor."));
    gutter_->setObjectName("gutter");
    gutter_->installEventFilter(this);
    followTheme(this, [this](const Theme& t) {
        setFont(t.font(TextRole::Code));
        setTabStopDistance(4 * QFontMetricsF(font()).horizontalAdvance(' '));
        setVerticalScrollBarPolicy(isProjected() ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAsNeeded);
        setWrapping(wraps_);
        fold();
        fitGutter();
    });
    connect(this, &QPlainTextEdit::blockCountChanged, this, &CodeEditor::fitGutter);
    connect(this, &QPlainTextEdit::updateRequest, gutter_, qOverload<>(&QWidget::update));
    // Badges keep to the right edge, so scrolled pixels cannot be reused.
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, viewport(), qOverload<>(&QWidget::update));
    setEditable(true);
}

void CodeEditor::setEditable(bool editable) {
    isEditable_ = editable;
    setReadOnly(!editable || !platform::isDesktop());
    // The text cursor also chooses the line for a breakpoint.
    if (editable && isReadOnly())
        setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    fitGutter();
}

QString CodeEditor::text() const {
    QString text = document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
    for (const auto& [letter, standIn] : standIns) text.replace(standIn, letter);
    return text;
}

void CodeEditor::setText(const QString& text) {
    setPlainText(withStandIns(text));
}

void CodeEditor::replaceText(const QString& text) {
    const QString old = this->text();
    const auto head = std::mismatch(old.begin(), old.end(), text.begin(), text.end()).first - old.begin();
    const auto tail =
        std::mismatch(old.rbegin(), old.rend() - head, text.rbegin(), text.rend() - head).first -
        old.rbegin();
    QTextCursor edit(document());
    edit.setPosition(static_cast<int>(head));
    edit.setPosition(static_cast<int>(old.size() - tail), QTextCursor::KeepAnchor);
    edit.insertText(withStandIns(text.mid(head, text.size() - head - tail)));
}

void CodeEditor::setWrapping(bool on) {
    wraps_ = on;
    setLineWrapMode(on || isProjected() ? WidgetWidth : NoWrap);
}

void CodeEditor::setKernelLine(std::optional<int> line) {
    kernelLine_ = line;
    fold();
}

void CodeEditor::fold() {
    const bool folds = kernelLine_ && isProjected() && !hasFocus();
    if (!std::exchange(isFolded_, folds) && !folds) return;
    const QSet<int> hidden = folds ? linesBesideKernel(text(), *kernelLine_) : QSet<int>();
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        block.setVisible(!hidden.contains(block.blockNumber() + 1));
    document()->markContentsDirty(0, document()->characterCount());
    viewport()->update();
}

void CodeEditor::focusInEvent(QFocusEvent* event) {
    QPlainTextEdit::focusInEvent(event);
    fold();
}

void CodeEditor::focusOutEvent(QFocusEvent* event) {
    QPlainTextEdit::focusOutEvent(event);
    fold();
}

void CodeEditor::showLine(int line) {
    const int inSight = std::max(1, viewport()->height() / fontMetrics().lineSpacing());
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid()) return;
    if (!block.isVisible()) setKernelLine({});
    // A wrapped line counts its rows only once it is laid out, which the first scroll sees to.
    for (int attempt = 0; attempt < 2; ++attempt) {
        blockBoundingRect(block);
        const int top = verticalScrollBar()->value(), row = block.firstLineNumber();
        if (row >= top && row + block.lineCount() < top + inSight) return;
        verticalScrollBar()->setValue(row - std::max(0, inSight - block.lineCount()) / 2);
        blockBoundingGeometry(block);
    }
}

QRectF CodeEditor::lineRect(int line) const {
    const QTextBlock block = document()->findBlockByNumber(line - 1);
    if (!block.isValid() || !block.isVisible()) return {};
    QRectF place = blockBoundingGeometry(block).translated(contentOffset());
    if (!block.next().isValid()) place.setHeight(place.height() - document()->documentMargin());
    return place;
}

QRect CodeEditor::gutterRectOf(int line) const {
    const QRectF place = lineRect(line);
    return QRectF(0, place.top(), gutter_->width(), place.height()).toRect();
}

void CodeEditor::setMarks(const QList<LineMark>& marks) {
    marks_ = marks;
    viewport()->update();
    gutter_->update();
}

void CodeEditor::setFigures(const QMap<int, LineFigure>& figures) {
    figures_ = figures;
    fitGutter();
}

void CodeEditor::setBreakpoints(const QMap<int, bool>& breakpoints) {
    breakpoints_ = breakpoints;
    fitGutter();
}

int CodeEditor::figuresWidth() const {
    const QFontMetrics metrics(theme().font(TextRole::CodeSmall));
    int widest = 0;
    for (const LineFigure& figure : figures_)
        widest = std::max(widest, metrics.horizontalAdvance(figure.text));
    return widest == 0 ? 0 : widest + theme().px(gutterGap + 6);
}

void CodeEditor::fitGutter() {
    const int numbers = QFontMetrics(theme().font(TextRole::CodeSmall))
                            .horizontalAdvance(QString::number(std::max(10, blockCount())));
    const int width = theme().px(isProjected() && breakpoints_.isEmpty() ? 5 : breakpointWidth) + numbers +
                      figuresWidth() + theme().px(gutterGap);
    const bool hasNote = isEditable_ && isReadOnly() && !isProjected();
    const int noteHeight =
        hasNote ? QFontMetrics(theme().font(TextRole::Caption)).height() + theme().px(2) : 0;
    setViewportMargins(width, 0, 0, noteHeight);
    readOnlyNote_->setVisible(hasNote);
    readOnlyNote_->setGeometry(0, viewport()->geometry().bottom() + 1, viewport()->geometry().right(),
                               noteHeight);
    gutter_->setGeometry(contentsRect().left(), contentsRect().top(), width, viewport()->height());
    gutter_->update();
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
    if (watched != gutter_) return QPlainTextEdit::eventFilter(watched, event);
    if (event->type() == QEvent::Paint) paintGutter();
    if (event->type() == QEvent::Wheel) wheelEvent(static_cast<QWheelEvent*>(event));
    if (event->type() == QEvent::MouseButtonPress) {
        const auto* press = static_cast<QMouseEvent*>(event);
        const int line = cursorForPosition({0, qRound(press->position().y())}).blockNumber() + 1;
        if (!gutterRectOf(line).contains(press->position().toPoint())) return true;
        if (press->button() == Qt::LeftButton) emit gutterClicked(line);
        if (press->button() == Qt::RightButton)
            emit gutterMenuRequested(line, press->globalPosition().toPoint());
    }
    return event->type() == QEvent::MouseButtonPress || event->type() == QEvent::ContextMenu ||
           event->type() == QEvent::Wheel;
}

void CodeEditor::paintLineBands(QPainter& painter, int width) const {
    // The current line is painted last, so that it shows on a line that also has a problem.
    for (const bool current : {false, true})
        for (const LineMark& mark : marks_) {
            const bool banded =
                current ? mark.kind == LineMark::Kind::Current
                        : mark.kind == LineMark::Kind::Error || mark.kind == LineMark::Kind::Related;
            if (!banded) continue;
            const QRectF line = lineRect(mark.line);
            painter.fillRect(QRectF(0, line.top(), width, line.height()), coloursOf(mark.kind, theme()).fill);
        }
}

void CodeEditor::paintBadges(QPainter& painter) const {
    const Theme& t = theme();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const LineMark& mark : marks_) {
        const QRectF badge = badgeRect(*this, mark, lineRect(mark.line));
        if (badge.isNull()) continue;
        const auto [ink, fill] = coloursOf(mark.kind, t);
        painter.setPen(mix(fill, ink, 0.5));
        painter.setBrush(fill);
        painter.drawRoundedRect(badge, badge.height() / 2, badge.height() / 2);
        paintText(painter, badge, Qt::AlignCenter, mark.badge, t.boldFont(TextRole::Caption), ink);
    }
}

void CodeEditor::paintEvent(QPaintEvent* event) {
    QPainter painter(viewport());
    paintLineBands(painter, viewport()->width());
    painter.end();
    QPlainTextEdit::paintEvent(event);
    painter.begin(viewport());
    paintBadges(painter);
}

void CodeEditor::paintGutter() {
    const Theme& t = theme();
    QPainter painter(gutter_);
    paintLineBands(painter, gutter_->width());
    painter.setRenderHint(QPainter::Antialiasing);
    const int figures = figuresWidth();
    for (int line = firstVisibleBlock().blockNumber() + 1; line <= blockCount(); ++line) {
        QRectF row = QRectF(gutterRectOf(line)).adjusted(0, 0, -t.px(gutterGap), 0);
        if (row.top() > gutter_->height()) break;
        if (row.height() == 0) continue;
        const bool current = std::ranges::any_of(marks_, [line](const LineMark& mark) {
            return mark.line == line && mark.kind == LineMark::Kind::Current;
        });
        if (current) painter.fillRect(QRectF(0, row.top(), t.px(3), row.height()), t.accent);
        row.setHeight(std::min<double>(row.height(), fontMetrics().lineSpacing() + 1));
        for (const LineMark& mark : std::as_const(marks_))
            if (mark.line == line && mark.kind >= LineMark::Kind::Warning &&
                badgeRect(*this, mark, lineRect(mark.line)).isNull())
                paintText(painter, {row.right(), row.top(), 1.0 * t.px(gutterGap), row.height()},
                          Qt::AlignCenter, "!", t.boldFont(TextRole::Body), coloursOf(mark.kind, t).ink);
        paintText(painter, row.adjusted(0, 0, -figures, 0), Qt::AlignRight | Qt::AlignVCenter,
                  QString::number(line),
                  current ? t.boldFont(TextRole::CodeSmall) : t.font(TextRole::CodeSmall),
                  current ? t.text : t.muted);
        if (const LineFigure figure = figures_.value(line); figure.share > 0)
            painter.fillRect(row.adjusted(row.width() - figure.share * (figuresWidth() - t.px(gutterGap)),
                                          row.height() - t.px(2), 0, t.px(1)),
                             figure.isCostly ? t.bad : t.type);
        if (const auto figure = figures_.find(line); figure != figures_.end())
            paintText(painter, row, Qt::AlignRight | Qt::AlignVCenter, figure->text,
                      figure->isCostly ? t.boldFont(TextRole::CodeSmall) : t.font(TextRole::CodeSmall),
                      figure->isCostly ? t.bad : t.type);
        if (const auto limited = breakpoints_.find(line); limited != breakpoints_.end()) {
            painter.setPen(QPen(t.bad, 2 * t.scale));
            painter.setBrush(*limited ? t.card : t.bad);
            painter.drawEllipse(QPointF(t.px(10), row.center().y()), 4.5 * t.scale, 4.5 * t.scale);
        }
    }
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
    // A message that appears under the editor must not hide the line being typed.
    const int cursorY = cursorRect().center().y();
    const bool wasInSight = hasFocus() && cursorY >= 0 && cursorY < event->oldSize().height();
    QPlainTextEdit::resizeEvent(event);
    fitGutter();
    if (wasInSight) ensureCursorVisible();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
    // Tab indents, so Escape is the way out for those who use only the keyboard.
    if (event->key() == Qt::Key_Escape) {
        setTabChangesFocus(true);
        focusNextChild();
        setTabChangesFocus(false);
        return;
    }
    QTextCursor cursor = textCursor();
    if (isReadOnly() || !editWithIndentation(*event, cursor)) return QPlainTextEdit::keyPressEvent(event);
    setTextCursor(cursor);
    ensureCursorVisible();
}

QMimeData* CodeEditor::createMimeDataFromSelection() const {
    // Qt's own would turn no-break spaces into plain ones, and hand out the stand-ins.
    const QTextCursor cursor = textCursor();
    auto* copied = new QMimeData;
    copied->setText(text().mid(cursor.selectionStart(), cursor.selectionEnd() - cursor.selectionStart()));
    return copied;
}

void CodeEditor::insertFromMimeData(const QMimeData* source) {
    if (isReadOnly() || !source->hasText()) return;
    insertPlainText(withStandIns(source->text()));
    ensureCursorVisible();
}

bool CodeEditor::canInsertFromMimeData(const QMimeData* source) const {
    // A dropped file goes on to the window, which opens it.
    const bool isFile = source->hasUrls() && source->urls().value(0).isLocalFile();
    return !isFile && QPlainTextEdit::canInsertFromMimeData(source);
}

}  // namespace warpglass

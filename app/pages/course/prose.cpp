#include "app/pages/course/prose.hpp"

#include <QBoxLayout>
#include <QRegularExpression>
#include <QTextBlock>
#include <cmath>

#include "app/course/markdown.hpp"
#include "widgets/common/controls.hpp"

namespace warpglass::course {
namespace {

QTextCharFormat themedFormat(QTextCharFormat format, bool isCode, const QString& current) {
    const Theme& t = theme();
    QFont font = t.font(isCode ? TextRole::CodeSmall : TextRole::Body);
    // Lesson text is read at length, and beside a page that has shrunk to make room for it.
    font.setPixelSize(t.px(isCode ? 16 : 18));
    if (format.fontWeight() > QFont::Normal) font.setWeight(QFont::DemiBold);
    font.setItalic(format.fontItalic());
    const bool isTerm = format.anchorHref().startsWith(termScheme);
    if (format.isAnchor() && !isTerm) font.setWeight(QFont::DemiBold);
    format.clearProperty(QTextFormat::FontPointSize);
    format.setFont(font);
    format.setForeground(format.isAnchor() && !isTerm ? t.accent : t.text);
    if (!format.isAnchor()) return format;
    const bool isCurrent = format.anchorHref() == current;
    format.setUnderlineStyle(isTerm      ? QTextCharFormat::DotLine
                             : isCurrent ? QTextCharFormat::NoUnderline
                                         : QTextCharFormat::SingleUnderline);
    if (isCurrent) {
        format.setBackground(t.accent);
        format.setForeground(t.onStrong);
    }
    return format;
}

void restyleBlock(const QTextBlock& block, const QString& current) {
    QTextBlockFormat spacing = block.blockFormat();
    const bool isCode = spacing.hasProperty(QTextFormat::BlockCodeFence) || spacing.nonBreakableLines();
    const bool continues = isCode ? block.previous().blockFormat().background() == theme().well
                                  : block.textList() != nullptr && block.previous().textList() != nullptr;
    spacing.setTopMargin(theme().px(!block.previous().isValid() || (continues && isCode) ? 0
                                    : continues                                          ? 3
                                                                                         : 9));
    spacing.setBottomMargin(0);
    spacing.setLineHeight(isCode ? 100 : 108, QTextBlockFormat::ProportionalHeight);
    spacing.setNonBreakableLines(false);
    if (isCode) spacing.setBackground(theme().well);
    QTextCursor cursor(block);
    cursor.setBlockFormat(spacing);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        const bool isFixed =
            range.format.fontFixedPitch() || range.format.hasProperty(QTextFormat::FontFamilies);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(themedFormat(range.format, isCode || isFixed, current));
    }
}

}  // namespace

Prose::Prose(const QString& markdown) : markdown_(markdown) {
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    document()->setDocumentMargin(0);
    connect(this, &QTextBrowser::anchorClicked, this,
            [this](const QUrl& link) { emit linkChosen(link.scheme(), link.path()); });
    followTheme(this, [this](const Theme&) { typeset(); });
}

void Prose::setProse(const QString& markdown, const QString& current) {
    if (markdown == markdown_ && current == current_) return;
    markdown_ = markdown;
    current_ = current;
    typeset();
}

void Prose::typeset() {
    document()->setIndentWidth(theme().px(20));
    // A product such as 16 × 16 stays on one line.
    static const QRegularExpression times(QStringLiteral(R"((?<=\d) × (?=\d))"));
    document()->setMarkdown(QString(markdown_).replace(times, QStringLiteral("\u00a0×\u00a0")),
                            {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        restyleBlock(block, current_);
    setAccessibleName(plainWords(markdown_));
    setFocusPolicy(markdown_.contains("](") ? Qt::TabFocus : Qt::NoFocus);
    fitHeight();
}

void Prose::resizeEvent(QResizeEvent* event) {
    QTextBrowser::resizeEvent(event);
    fitHeight();
}

void Prose::fitHeight() {
    setFixedHeight(static_cast<int>(std::ceil(document()->size().height())) + 2);
}

WordyButton::WordyButton(const QString& text, const QString& detail) {
    setAccessibleName(text);
    setAccessibleDescription(detail);
    setAutoDefault(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    auto* lines = new QVBoxLayout(this);
    lines->addWidget(wrappedLabel(text, detail.isEmpty() ? TextRole::Body : TextRole::Heading));
    if (!detail.isEmpty())
        lines->addWidget(wrappedLabel(detail, TextRole::Caption, &Theme::muted), 1, Qt::AlignTop);
    followTheme(this, [lines](const Theme& t) {
        lines->setContentsMargins(t.px(10), t.px(7), t.px(10), t.px(7));
        lines->setSpacing(t.px(2));
    });
}

QSize WordyButton::sizeHint() const {
    return layout()->minimumSize();
}

QSize WordyButton::minimumSizeHint() const {
    return layout()->minimumSize();
}

ScrollColumn::ScrollColumn() {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
    widget()->setAutoFillBackground(false);
    viewport()->setAutoFillBackground(false);
    auto* frame = new QVBoxLayout(widget());
    frame->setContentsMargins({});
    frame->addLayout(column_ = new QVBoxLayout);
    frame->addStretch(1);
    followTheme(this, [this](const Theme& t) { column_->setSpacing(t.px(8)); });
}

void ScrollColumn::clear() {
    while (const QLayoutItem* item = column_->takeAt(0)) {
        if (QWidget* part = item->widget()) {
            part->hide();
            part->deleteLater();
        }
        delete item;
    }
}

QWidget* wrappedLabel(const QString& text, TextRole role, QColor Theme::*colour) {
    auto* label = new Label(text, role, colour);
    label->setWordWrap(true);
    return label;
}

}  // namespace warpglass::course

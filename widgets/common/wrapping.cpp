#include "widgets/common/wrapping.hpp"

#include <algorithm>

#include "widgets/theme/theme.hpp"

namespace warpglass {
namespace {

/// A row that is wider than this wraps before it widens the window.
constexpr int widestUnwrappedRow = 760;

int neededWidth(const QLayoutItem& item) {
    const QWidget* widget = item.widget();
    const bool hasText = widget != nullptr && (widget->inherits("QLabel") || widget->inherits("QPushButton"));
    return std::max(item.minimumSize().width(), hasText ? widget->minimumSizeHint().width() : 0);
}

int heightOfLine(const QList<QLayoutItem*>& line) {
    int height = 0;
    for (const QLayoutItem* item : line) height = std::max(height, item->sizeHint().height());
    return height;
}

}  // namespace

QList<WrappingRow::Line> WrappingRow::linesFor(int width) const {
    QList<Line> lines(1);
    int used = 0;
    for (int index = 0; index < count(); ++index) {
        QLayoutItem* item = itemAt(index);
        if (item->isEmpty()) continue;
        if (used > 0 && used + neededWidth(*item) > width) {
            lines.emplace_back();
            used = 0;
        }
        lines.back() << item;
        used += neededWidth(*item) + spacing();
    }
    return lines;
}

QSize WrappingRow::withWrappedHeight(QSize size) const {
    return size.expandedTo({0, wrappedHeight_});
}

QSize WrappingRow::sizeHint() const {
    return withWrappedHeight(QHBoxLayout::sizeHint());
}

QSize WrappingRow::minimumSize() const {
    return withWrappedHeight(
        QHBoxLayout::minimumSize().boundedTo({theme().px(widestUnwrappedRow), QWIDGETSIZE_MAX}));
}

QSize WrappingRow::maximumSize() const {
    return withWrappedHeight(QHBoxLayout::maximumSize());
}

int WrappingRow::heightForWidth(int width) const {
    return wrappedHeight_ > 0 ? wrappedHeight_ : QHBoxLayout::heightForWidth(width);
}

int WrappingRow::minimumHeightForWidth(int width) const {
    return wrappedHeight_ > 0 ? wrappedHeight_ : QHBoxLayout::minimumHeightForWidth(width);
}

void WrappingRow::place(const Line& line, const QRect& rect) const {
    int spare = rect.width() + spacing();
    for (const QLayoutItem* item : line) spare -= neededWidth(*item) + spacing();
    int left = rect.left();
    for (QLayoutItem* item : line) {
        const bool stretches = stretch(indexOf(item)) > 0;
        const int wanted = stretches ? spare : item->sizeHint().width() - neededWidth(*item);
        const int extra = std::min(std::max(wanted, 0), spare);
        spare -= extra;
        item->setGeometry({left, rect.top(), neededWidth(*item) + extra, rect.height()});
        left += neededWidth(*item) + extra + spacing();
    }
}

void WrappingRow::setGeometry(const QRect& rect) {
    const QList<Line> lines = linesFor(rect.width());
    int top = rect.top();
    if (lines.size() == 1 && QHBoxLayout::minimumSize().width() <= rect.width()) {
        QHBoxLayout::setGeometry(rect);
    } else {
        QLayout::setGeometry(rect);  // NOLINT(bugprone-parent-virtual-call): only to note the rectangle
        for (const Line& line : lines) {
            place(line, {rect.left(), top, rect.width(), heightOfLine(line)});
            top += heightOfLine(line) + spacing();
        }
    }
    const int height = lines.size() == 1 ? 0 : top - spacing() - rect.top();
    if (std::exchange(wrappedHeight_, height) != height) invalidate();
}

WrappingLink::WrappingLink() {
    setFocusPolicy(Qt::TabFocus);
    setProperty("link", true);
    setCursor(Qt::PointingHandCursor);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void WrappingLink::setWords(const QString& words) {
    words_ = words;
    QStringList lines{QString()};
    for (const QString& word : words.split(' ')) {
        const QString longer = (lines.back() + ' ' + word).trimmed();
        if (lines.back().isEmpty() || fontMetrics().horizontalAdvance(longer) <= width() - theme().px(4))
            lines.back() = longer;
        else
            lines << word;
    }
    setText(lines.join('\n'));
}

void WrappingLink::resizeEvent(QResizeEvent* event) {
    QPushButton::resizeEvent(event);
    setWords(words_);
}

}  // namespace warpglass

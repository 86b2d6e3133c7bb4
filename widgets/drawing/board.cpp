#include "widgets/drawing/board.hpp"

#include <QFontMetricsF>
#include <algorithm>
#include <bit>
#include <cmath>

#include "widgets/theme/projector.hpp"

namespace warpglass::drawing {
namespace {

constexpr double letterAspect = 0.6;  // The code font's letters are this wide for their size.

}  // namespace

QRectF takeTop(QRectF& area, double height, double gap) {
    const QRectF strip(area.left(), area.top(), area.width(), height);
    area.setTop(strip.bottom() + gap);
    return strip;
}

QRectF takeBottom(QRectF& area, double height, double gap) {
    const QRectF strip(area.left(), area.bottom() - height, area.width(), height);
    area.setBottom(strip.top() - gap);
    return strip;
}

QRectF takeLeft(QRectF& area, double width, double gap) {
    const QRectF strip(area.left(), area.top(), width, area.height());
    area.setLeft(strip.right() + gap);
    return strip;
}

QRectF takeRight(QRectF& area, double width, double gap) {
    const QRectF strip(area.right() - width, area.top(), width, area.height());
    area.setRight(strip.left() - gap);
    return strip;
}

QRectF columnOf(const QRectF& row, std::size_t index, std::size_t count, double gap) {
    const double pitch = (row.width() + gap) / static_cast<double>(count);
    const double left = std::round(row.left() + pitch * static_cast<double>(index));
    const double next = std::round(row.left() + pitch * static_cast<double>(index + 1));
    return {left, row.top(), next - left - gap, row.height()};
}

double widthOf(const QString& text, const QFont& font) {
    return std::ceil(QFontMetricsF(font).horizontalAdvance(text));
}

Board::Board(Drawing& into, QSizeF size, const Theme& look)
    : drawing(into), theme(look), area(QRectF({}, size).adjusted(1, 1, -1, -1)) {}

void Board::text(const QRectF& rect, const QString& words, const QFont& font, const QColor& colour,
                 int flags) {
    drawing.add(Drawing::Text{rect, QFontMetricsF(font).elidedText(words, Qt::ElideRight, rect.width() + 1),
                              font, colour, flags});
}

void Board::caption(const QRectF& rect, const QString& words, int flags) {
    text(rect, words, theme.font(TextRole::Caption), theme.muted, flags);
}

void Board::label(const QRectF& rect, const QStringList& wordings, const QFont& font, const QColor& colour,
                  int flags) {
    for (const QString& words : wordings)
        if (widthOf(words, font) <= rect.width() + 1)
            return drawing.add(Drawing::Text{rect, words, font, colour, flags});
}

void Board::label(const QRectF& rect, const QStringList& wordings, int flags) {
    label(rect, wordings, theme.font(TextRole::Caption), theme.muted, flags);
}

double Board::captionWidth(const QStringList& texts) const {
    double widest = 0;
    for (const QString& words : texts)
        widest = std::max(widest, widthOf(words, theme.font(TextRole::Caption)));
    return widest;
}

void Board::paragraph(QRectF& from, const QString& words, const QFont& font, const QColor& colour) {
    constexpr int flags = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;
    const double height = std::ceil(QFontMetricsF(font).boundingRect(from, flags, words).height());
    drawing.add(Drawing::Text{takeTop(from, height, px(6)), words, font, colour, flags});
}

void Board::heading(const QString& words) {
    const QFont font = theme.font(TextRole::Heading);
    if (widthOf(words, font) > area.width()) return paragraph(area, words, font, theme.muted);
    text(takeTop(area, px(22), px(6)), words, font, theme.muted);
}

void Board::nothing(const QString& words) {
    drawing.add(Drawing::Text{area.adjusted(px(60), 0, -px(60), 0), words, theme.font(TextRole::Body),
                              theme.muted, Qt::AlignCenter | Qt::TextWordWrap});
}

double Board::leastNumberPixels() const {
    return leastTextPixels(theme);
}

double Board::letterWidth() const {
    return std::max(px(7), letterAspect * leastNumberPixels());
}

bool Board::fitsNumber(double width, std::size_t letters) const {
    return static_cast<double>(letters) * letterAspect * leastNumberPixels() <= width;
}

std::size_t Board::columnsForNumber(double pitch, std::size_t letters) const {
    const double needed = (static_cast<double>(letters) + 0.4) * letterAspect * leastNumberPixels();
    return std::bit_ceil(static_cast<std::size_t>(std::ceil(needed / std::max(pitch, 0.01))));
}

QFont Board::numberFont(double width, std::size_t letters, bool bold) const {
    const QFont font = bold ? theme.boldFont(TextRole::CodeSmall) : theme.font(TextRole::CodeSmall);
    const double fitting =
        (width - px(2)) / letterAspect / static_cast<double>(std::max<std::size_t>(letters, 1));
    return sizedFont(font, std::min<double>(fitting, font.pixelSize()), theme);
}

void Board::number(const QRectF& rect, const QString& digits, const QFont& font, const QColor& colour) {
    const auto room =
        std::max<qsizetype>(2, static_cast<qsizetype>((rect.width() + 2) / letterAspect / font.pixelSize()));
    const bool isWhole = !digits.contains('.') && !digits.contains('{') && !digits.contains('e');
    const QString shown = digits.size() <= room ? digits
                          : isWhole             ? u'…' + digits.right(room - 1)
                                                : digits.left(room - 1) + u'…';
    drawing.add(Drawing::Text{rect, shown, font, colour});
}

void Board::link(QPointF from, QPointF to, const QColor& colour, double width) {
    const double middle = (from.y() + to.y()) / 2;
    QPainterPath path(from);
    path.cubicTo(from.x(), middle, to.x(), middle, to.x(), to.y());
    drawing.add(Drawing::Curve{path, QPen(colour, width * theme.scale, Qt::SolidLine, Qt::FlatCap)});
}

}  // namespace warpglass::drawing

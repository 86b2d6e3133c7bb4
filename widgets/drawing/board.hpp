#pragma once

#include <string_view>

#include "widgets/drawing/drawing.hpp"

namespace warpglass::drawing {

inline constexpr int alignLeft = Qt::AlignLeft | Qt::AlignVCenter;
inline constexpr int alignRight = Qt::AlignRight | Qt::AlignVCenter;

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// Cuts a strip off one side of `area`, and `gap` after it.
QRectF takeTop(QRectF& area, double height, double gap = 0);
QRectF takeBottom(QRectF& area, double height, double gap = 0);
QRectF takeLeft(QRectF& area, double width, double gap = 0);
QRectF takeRight(QRectF& area, double width, double gap = 0);

/// Column `index` of `count` equal ones, on whole pixels, with `gap` between neighbours.
QRectF columnOf(const QRectF& row, std::size_t index, std::size_t count, double gap);

double widthOf(const QString& text, const QFont& font);

/// A drawing in the making: the room that is left, and the ways to put text there.
struct Board {
    Board(Drawing& drawing, QSizeF size, const Theme& theme);

    Drawing& drawing;
    const Theme& theme;
    QRectF area;  ///< What is still free.

    double px(double length) const { return theme.px(length); }

    /// One line, cut short with an ellipsis if it must be.
    void text(const QRectF& rect, const QString& text, const QFont& font, const QColor& colour,
              int flags = alignLeft);
    void caption(const QRectF& rect, const QString& text, int flags = alignLeft);
    /// The first of `wordings` that fits, or nothing.
    void label(const QRectF& rect, const QStringList& wordings, const QFont& font, const QColor& colour,
               int flags = alignLeft);
    /// The same, as a caption.
    void label(const QRectF& rect, const QStringList& wordings, int flags = alignLeft);
    double captionWidth(const QStringList& texts) const;
    /// Takes as many lines as the text needs off the top of `from`.
    void paragraph(QRectF& from, const QString& text, const QFont& font, const QColor& colour);
    /// The line at the top that says what the picture shows.
    void heading(const QString& text);
    /// Fills the free area with a remark that there is nothing to show.
    void nothing(const QString& text);

    double leastNumberPixels() const;
    /// The room that a letter of a number should get.
    double letterWidth() const;
    /// Whether this many letters can be read in `width`.
    bool fitsNumber(double width, std::size_t letters) const;
    /// How many columns a number takes so that it stands clear of the next: a power of two.
    std::size_t columnsForNumber(double pitch, std::size_t letters) const;
    /// The largest font, up to CodeSmall, in which `letters` fit `width`. It stays readable, even if they do
    /// not.
    QFont numberFont(double width, std::size_t letters, bool bold = false) const;
    /// A number that is too long loses its first digits, because neighbours differ in their last.
    void number(const QRectF& rect, const QString& text, const QFont& font, const QColor& colour);

    /// A link that leaves `from` downwards and reaches `to` downwards.
    void link(QPointF from, QPointF to, const QColor& colour, double width);
};

}  // namespace warpglass::drawing

#pragma once

#include <optional>
#include <string_view>

#include "widgets/step/picture.hpp"
#include "widgets/step/step_selection.hpp"

namespace warpglass::step {

inline constexpr int alignLeft = Qt::AlignLeft | Qt::AlignVCenter;
inline constexpr int alignRight = Qt::AlignRight | Qt::AlignVCenter;

inline QString qs(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

/// For the layouts, which are no QObjects.
QString tr(const char* text);

/// Cuts a strip off one side of `area`, and `gap` after it.
QRectF takeTop(QRectF& area, double height, double gap = 0);
QRectF takeBottom(QRectF& area, double height, double gap = 0);
QRectF takeLeft(QRectF& area, double width, double gap = 0);
QRectF takeRight(QRectF& area, double width, double gap = 0);

/// Column `index` of `count` equal ones, on whole pixels, with `gap` between neighbours.
QRectF columnOf(const QRectF& row, std::size_t index, std::size_t count, double gap);

double widthOf(const QString& text, const QFont& font);

enum class ChipLook { Plain, Chosen, Lit, Bad };

/// A picture in the making: what a view is laid out from, and the parts that views have in common.
struct Sheet {
    Sheet(const StepSelection& selection, const ViewOptions& options, QSizeF size, const Theme& theme);

    const StepSelection& selection;
    const trace::Trace& trace;
    const trace::Span span;
    const ViewOptions& options;
    const Theme& theme;
    QRectF area;  ///< What is still free.
    Picture picture;

    double px(double length) const { return theme.px(length); }
    QColor warpFill(trace::WarpId warp) const { return theme.fill(trace.warps[warp].index); }

    /// One line, cut short with an ellipsis if it must be.
    void text(const QRectF& rect, const QString& text, const QFont& font, const QColor& colour,
              int flags = alignLeft);
    void caption(const QRectF& rect, const QString& text, int flags = alignLeft);
    /// Takes as many lines as the text needs off the top of `from`.
    void paragraph(QRectF& from, const QString& text, const QFont& font, const QColor& colour);
    /// The line at the top that says what the picture shows.
    void heading(const QString& text);
    /// Fills the free area with a remark that there is nothing to show.
    void nothing(const QString& text);

    /// The largest font, up to CodeSmall, in which `letters` fit `width`. It stays readable, even if they do
    /// not.
    QFont numberFont(double width, std::size_t letters, bool bold = false) const;
    /// A number that is too long loses its first digits, because neighbours differ in their last.
    void number(const QRectF& rect, const QString& text, const QFont& font, const QColor& colour);

    double chipWidth(const QString& text) const;
    void chip(const QRectF& rect, const QString& text, ChipLook look, std::optional<Action> action = {});
    /// Takes a chip off the left of `row`. False if there is no room.
    bool chipAtLeft(QRectF& row, const QString& text, ChipLook look, std::optional<Action> action = {});
    void chipAtRight(QRectF& row, const QString& text, ChipLook look, std::optional<Action> action = {});

    /// A lane with its thread's number, which a click selects.
    void threadCell(const QRectF& rect, trace::WarpId warp, std::uint32_t lane, bool isRunning,
                    const QFont& font);
    /// A link that leaves `from` downwards and reaches `to` downwards.
    void link(QPointF from, QPointF to, const QColor& colour, double width);

    /// Settles which of `rows` comes first when `visible` fit, keeping `focus` in view unless the user has
    /// scrolled. If not all fit, takes a scroll bar off the right of `within`.
    int scroll(QRectF& within, int rows, int visible, int focus);
};

/// Lays out one view.
using LayOut = void (*)(Sheet&);

}  // namespace warpglass::step

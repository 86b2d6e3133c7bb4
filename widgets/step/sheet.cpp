#include "widgets/step/sheet.hpp"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <algorithm>
#include <cmath>

namespace warpglass::step {
namespace {

constexpr double letterAspect = 0.6;  // The code font's letters are this wide for their size.
constexpr double leastNumberPixels = 10;

}  // namespace

QString tr(const char* text) {
    return QCoreApplication::translate("warpglass::step", text);
}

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

Sheet::Sheet(const StepSelection& from, const ViewOptions& chosen, QSizeF size, const Theme& look)
    : selection(from),
      trace(*from.trace()),
      span(from.span()),
      options(chosen),
      theme(look),
      area(QRectF({}, size).adjusted(1, 1, -1, -1)) {}

void Sheet::text(const QRectF& rect, const QString& words, const QFont& font, const QColor& colour,
                 int flags) {
    picture.add(Picture::Text{rect, QFontMetricsF(font).elidedText(words, Qt::ElideRight, rect.width() + 1),
                              font, colour, flags});
}

void Sheet::caption(const QRectF& rect, const QString& words, int flags) {
    text(rect, words, theme.font(TextRole::Caption), theme.muted, flags);
}

void Sheet::paragraph(QRectF& from, const QString& words, const QFont& font, const QColor& colour) {
    constexpr int flags = Qt::AlignLeft | Qt::AlignTop | Qt::TextWordWrap;
    const double height = std::ceil(QFontMetricsF(font).boundingRect(from, flags, words).height());
    picture.add(Picture::Text{takeTop(from, height, px(6)), words, font, colour, flags});
}

void Sheet::heading(const QString& words) {
    text(takeTop(area, px(22), px(6)), words, theme.font(TextRole::Heading), theme.muted);
}

void Sheet::nothing(const QString& words) {
    picture.add(Picture::Text{area.adjusted(px(60), 0, -px(60), 0), words, theme.font(TextRole::Body),
                              theme.muted, Qt::AlignCenter | Qt::TextWordWrap});
}

QFont Sheet::numberFont(double width, std::size_t letters, bool bold) const {
    QFont font = bold ? theme.boldFont(TextRole::CodeSmall) : theme.font(TextRole::CodeSmall);
    const double fitting =
        (width - 1) / letterAspect / static_cast<double>(std::max<std::size_t>(letters, 1));
    font.setPixelSize(static_cast<int>(std::clamp<double>(fitting, px(leastNumberPixels), font.pixelSize())));
    return font;
}

void Sheet::number(const QRectF& rect, const QString& digits, const QFont& font, const QColor& colour) {
    const auto room =
        std::max<qsizetype>(2, static_cast<qsizetype>((rect.width() + 1) / letterAspect / font.pixelSize()));
    const bool isWhole = !digits.contains('.') && !digits.contains('{') && !digits.contains('e');
    const QString shown = digits.size() <= room ? digits
                          : isWhole             ? u'…' + digits.right(room - 1)
                                                : digits.left(room - 1) + u'…';
    picture.add(Picture::Text{rect, shown, font, colour});
}

double Sheet::chipWidth(const QString& words) const {
    return widthOf(words, theme.font(TextRole::CodeSmall)) + px(14);
}

void Sheet::chip(const QRectF& rect, const QString& words, ChipLook look, std::optional<Action> action) {
    Picture::Box box{rect, action ? theme.card : theme.well, action ? theme.border : QColor(), px(5)};
    QColor ink = theme.text;
    if (look == ChipLook::Chosen) box = {rect, theme.accentFill, ink = theme.accent, px(5)};
    if (look == ChipLook::Bad) box = {rect, theme.badFill, ink = theme.bad, px(5)};
    if (look == ChipLook::Lit) {
        box = {rect, warpFill(selection.warp()), {}, px(5)};
        ink = theme.onFill;
    }
    picture.add(box);
    const QFont font =
        look == ChipLook::Plain ? theme.font(TextRole::CodeSmall) : theme.boldFont(TextRole::CodeSmall);
    text(rect.adjusted(px(4), 0, -px(4), 0), words, font, ink, Qt::AlignCenter);
    if (action) picture.targets.push_back({rect, *action});
}

bool Sheet::chipAtLeft(QRectF& row, const QString& words, ChipLook look, std::optional<Action> action) {
    if (chipWidth(words) > row.width()) return false;
    chip(takeLeft(row, chipWidth(words), px(5)), words, look, action);
    return true;
}

void Sheet::chipAtRight(QRectF& row, const QString& words, ChipLook look, std::optional<Action> action) {
    chip(takeRight(row, chipWidth(words), px(5)), words, look, action);
}

void Sheet::threadCell(const QRectF& rect, trace::WarpId warp, std::uint32_t lane, bool isRunning,
                       const QFont& font) {
    const trace::ThreadId thread = trace.warps[warp].thread(lane);
    picture.add(
        Picture::Cell{rect, CellLook::Solid, isRunning ? warpFill(warp) : theme.faded(warpFill(warp))});
    // Hatching would cross the number, so an idle lane has it only along its foot.
    if (!isRunning)
        picture.add(
            Picture::Cell{rect.adjusted(0, rect.height() - px(5), 0, 0), CellLook::Hatched, warpFill(warp)});
    picture.add(
        Picture::Text{rect, QString::number(thread.thread), font, isRunning ? theme.onFill : theme.muted});
    if (thread == selection.thread()) picture.add(Picture::Ring{rect});
    picture.targets.push_back({rect, action::SelectThread{thread}});
}

void Sheet::link(QPointF from, QPointF to, const QColor& colour, double width) {
    const double middle = (from.y() + to.y()) / 2;
    QPainterPath path(from);
    path.cubicTo(from.x(), middle, to.x(), middle, to.x(), to.y());
    picture.add(Picture::Curve{path, QPen(colour, width * theme.scale, Qt::SolidLine, Qt::FlatCap)});
}

int Sheet::scroll(QRectF& within, int rows, int visible, int focus) {
    visible = std::max(visible, 1);
    if (rows <= visible) return 0;
    picture.lastFirstRow = rows - visible;
    const int first = picture.firstRow =
        std::clamp(options.scroll.value_or(focus < visible ? 0 : focus - visible / 2), 0, rows - visible);

    QRectF bar = takeRight(within, px(10), px(6));
    const double length = std::max(px(24), bar.height() * visible / rows);
    const QRectF thumb(bar.left() + px(2), bar.top() + (bar.height() - length) * first / (rows - visible),
                       px(6), length);
    picture.add(Picture::Box{bar.adjusted(px(2), 0, -px(2), 0), theme.well, {}, px(3)});
    picture.add(Picture::Box{thumb, theme.faint, {}, px(3)});
    // A click on the bar goes that far through the rows.
    const int stops = std::min(rows - visible + 1, 16);
    const double pitch = bar.height() / stops;
    for (int stop = 0; stop < stops; ++stop) {
        ViewOptions scrolled = options;
        scrolled.scroll = static_cast<int>(std::int64_t{rows - visible} * stop / (stops - 1));
        picture.targets.push_back({takeTop(bar, pitch), scrolled});
    }
    return first;
}

}  // namespace warpglass::step

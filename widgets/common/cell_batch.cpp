#include "widgets/common/cell_batch.hpp"

#include <QGlyphRun>
#include <QPaintEngine>
#include <QPainter>
#include <cmath>

#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

constexpr double digitWidthPerPixel = 0.6;

}  // namespace

CellBatch::CellBatch(QPainter& painter, const Theme& theme)
    : painter_(painter),
      theme_(theme),
      raster_(painter.paintEngine()->type() == QPaintEngine::Raster),
      pixelRatio_(painter.deviceTransform().m11()),
      font_(theme.font(TextRole::CodeSmall)) {}

bool CellBatch::fitNumbers(QSizeF cell, std::size_t digits, double mostPixels) {
    const double byWidth = (cell.width() * 0.92 - 1) / (digitWidthPerPixel * static_cast<double>(digits));
    const double least = leastTextPixels(theme_);
    const double byHeight = std::max(cell.height() * 0.68, std::min(least, cell.height() * 0.9));
    const double pixels = std::floor(std::min({std::max(mostPixels, least), byHeight, byWidth}));
    if (pixels < least) return false;
    font_.setPixelSize(static_cast<int>(pixels));
    rawFont_ = QRawFont::fromFont(font_);
    digitGlyphs_ = rawFont_.glyphIndexesForString(QStringLiteral("0123456789"));
    digitWidth_ = rawFont_.advancesForGlyphIndexes(digitGlyphs_).value(0).x();
    digitHeight_ = rawFont_.capHeight();
    return true;
}

QRectF CellBatch::snapped(const QRectF& rect) const {
    const auto snap = [this](double position) { return std::round(position * pixelRatio_) / pixelRatio_; };
    return {QPointF(snap(rect.left()), snap(rect.top())), QPointF(snap(rect.right()), snap(rect.bottom()))};
}

void CellBatch::cell(const QRectF& rect, CellLook look, const QColor& colour) {
    if (!raster_) return paintCell(painter_, rect, look, colour, theme_);
    const QSize pixels = (rect.size() * pixelRatio_).toSize().expandedTo({1, 1});
    QImage& stamp = stamps_[{pixels.width(), pixels.height(), look, colour.rgba()}];
    if (stamp.isNull()) {
        stamp = QImage(pixels, QImage::Format_ARGB32_Premultiplied);
        stamp.setDevicePixelRatio(pixelRatio_);
        stamp.fill(Qt::transparent);
        QPainter onStamp(&stamp);
        onStamp.setRenderHint(QPainter::Antialiasing);
        paintCell(onStamp, {{0, 0}, rect.size()}, look, colour, theme_);
    }
    painter_.drawImage(rect.topLeft(), stamp);
}

void CellBatch::number(const QRectF& rect, std::string_view digits, const QColor& colour) {
    if (!raster_) {
        const QString text = QString::fromLatin1(digits.data(), static_cast<qsizetype>(digits.size()));
        return paintText(painter_, rect, Qt::AlignCenter | Qt::TextDontClip, text, font_, colour);
    }
    Glyphs& run = glyphs_[colour.rgba()];
    QPointF pen(std::round(rect.center().x() - digitWidth_ * static_cast<double>(digits.size()) / 2),
                std::round(rect.center().y() + digitHeight_ / 2));
    for (const char digit : digits) {
        run.indexes.append(digitGlyphs_.value(digit - '0'));
        run.positions.append(pen);
        pen.rx() += digitWidth_;
    }
}

void CellBatch::finish() {
    for (const auto& [colour, waiting] : glyphs_) {
        QGlyphRun run;
        run.setRawFont(rawFont_);
        run.setGlyphIndexes(waiting.indexes);
        run.setPositions(waiting.positions);
        painter_.setPen(QColor(colour));
        painter_.drawGlyphRun({}, run);
    }
    glyphs_.clear();
}

}  // namespace warpglass

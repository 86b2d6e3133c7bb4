#pragma once

#include <QImage>
#include <QRawFont>
#include <map>
#include <string_view>
#include <tuple>

#include "widgets/common/painting.hpp"

namespace warpglass {

/// Paints thousands of numbered cells within a frame. On screen each kind of cell is drawn once and then
/// stamped, and all the digits go in one call; a vector picture gets plain shapes and text.
class CellBatch {
public:
    CellBatch(QPainter& painter, const Theme& theme);

    /// The largest size at which `digits` digits fit a cell, up to `mostPixels`. False if they would be
    /// unreadable.
    bool fitNumbers(QSizeF cell, std::size_t digits, double mostPixels);
    /// `rect` with its edges moved to whole pixels of the device.
    QRectF snapped(const QRectF& rect) const;

    void cell(const QRectF& rect, CellLook look, const QColor& colour);
    /// Centres decimal digits in `rect`, at the size that fitNumbers() chose.
    void number(const QRectF& rect, std::string_view digits, const QColor& colour);
    /// Draws the numbers that are waiting.
    void finish();

private:
    struct Glyphs {
        QList<quint32> indexes;
        QList<QPointF> positions;
    };

    QPainter& painter_;
    const Theme& theme_;
    bool raster_;
    double pixelRatio_;
    QFont font_;
    QRawFont rawFont_;
    QList<quint32> digitGlyphs_;
    double digitWidth_ = 0, digitHeight_ = 0;
    std::map<std::tuple<int, int, CellLook, QRgb>, QImage> stamps_;
    std::map<QRgb, Glyphs> glyphs_;
};

}  // namespace warpglass

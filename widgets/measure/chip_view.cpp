#include "widgets/measure/chip_view.hpp"

#include <QPainter>

#include "core/measure/experiments.hpp"
#include "widgets/common/painting.hpp"
#include "widgets/common/plot.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

constexpr std::uint32_t schedulersInSm = 4;
// Memory keeps one hue and arithmetic another, at every scale.
constexpr int memoryHue = 1, coreHue = 0, schedulerHue = 2;

struct ChipPainter {
    QPainter& painter;
    const Theme& theme;
    const DeviceProfile& device;
    double gap = theme.px(8), bar = theme.px(34);

    /// Cuts a strip off the top or the bottom of `room`.
    QRectF cutTop(QRectF& room, double height) const {
        const QRectF strip(room.topLeft(), QSizeF(room.width(), height));
        room.setTop(strip.bottom() + gap);
        return strip;
    }
    QRectF cutBottom(QRectF& room, double height) const {
        const QRectF strip(room.left(), room.bottom() - height, room.width(), height);
        room.setBottom(strip.top() - gap);
        return strip;
    }

    void write(const QRectF& rect, const QString& text, const QColor& colour, int flags = Qt::AlignCenter,
               bool bold = false) const {
        QFont font = bold ? theme.boldFont(TextRole::Body) : theme.font(TextRole::Caption);
        const auto fits = [&] {
            const QRectF used = QFontMetricsF(font).boundingRect(rect, flags | Qt::TextWordWrap, text);
            return used.height() <= rect.height() + 1 && used.width() <= rect.width();
        };
        while (font.pixelSize() > leastTextPixels(theme) && !fits()) font.setPixelSize(font.pixelSize() - 1);
        paintText(painter, rect, flags | Qt::TextWordWrap | Qt::TextDontClip, text, font, colour);
    }

    void box(const QRectF& rect, int hue, const QString& text) const {
        paintCell(painter, rect, CellLook::Solid, theme.fill(hue), theme);
        write(rect.adjusted(2, 0, -2, 0), text, theme.onFill);
    }

    /// Gives the room inside.
    QRectF frame(const QRectF& rect, const QString& title) const {
        painter.setPen(QPen(theme.faint, 1.5));
        painter.setBrush(theme.card);
        painter.drawRoundedRect(rect, gap, gap);
        QRectF room = rect.adjusted(gap, gap, -gap, -gap);
        write(cutTop(room, theme.px(22)), title, theme.text, Qt::AlignVCenter, true);
        return room;
    }

    /// `count` cells as near to square as fill `room`. Gives the last of the first row.
    QRectF cells(const QRectF& room, std::uint32_t count, const QString& text = {}) const {
        const double shape = std::max(room.width(), 1.0) / std::max(room.height(), 1.0);
        auto columns =
            std::clamp(static_cast<std::uint32_t>(std::lround(std::sqrt(count * shape))), 1U, count);
        for (const std::uint32_t other : {columns + 1, columns - 1, columns + 2})
            if (count % columns != 0 && other > 0 && count % other == 0) columns = other;
        const std::uint32_t rows = (count + columns - 1) / columns;
        const QSizeF pitch(room.width() / columns, room.height() / rows);
        const double space = std::min(3.0, pitch.width() / 6);
        const auto rectOf = [&](std::uint32_t index) {
            const std::uint32_t row = index / columns;
            return QRectF(room.topLeft() + QPointF(index % columns * pitch.width(), row * pitch.height()),
                          pitch)
                .adjusted(space / 2, space / 2, -space / 2, -space / 2);
        };
        for (std::uint32_t index = 0; index < count; ++index)
            box(rectOf(index), coreHue,
                pitch.width() > theme.px(30) && pitch.height() > theme.px(18) ? text : QString());
        return rectOf(columns - 1);
    }

    void zoom(const QRectF& from, QPointF toFirst, QPointF toSecond) const {
        paintSelectionRing(painter, from, theme);
        painter.setPen(QPen(theme.muted, 1.2, Qt::DashLine));
        painter.drawLine(from.topRight(), toFirst);
        painter.drawLine(from.bottomRight(), toSecond);
    }

    QRectF drawChip(QRectF room) const {
        box(cutBottom(room, 1.3 * bar), memoryHue,
            ChipView::tr("Global memory: %1, for all threads and the host's copies")
                .arg(bytesText(static_cast<double>(device.globalMemoryBytes))));
        const QRectF bus = cutBottom(room, 0.7 * bar);
        painter.fillRect(QRectF(bus.left() + bar, bus.top() - gap, bar, bus.height() + 2 * gap), theme.faint);
        write(bus.adjusted(2 * bar + gap, 0, 0, 0),
              ChipView::tr("A bus of %1 bits: %2 GB/s at most")
                  .arg(device.memoryBusBits)
                  .arg(roundedText(measure::peakGigabytesPerSecond(device))),
              theme.muted, Qt::AlignVCenter);
        QRectF inside = frame(room, ChipView::tr("The chip: %1 SMs").arg(device.smCount));
        box(cutBottom(inside, bar), memoryHue,
            ChipView::tr("L2 cache: %1, for all SMs").arg(bytesText(device.l2CacheBytes)));
        return cells(inside, device.smCount, ChipView::tr("SM"));
    }

    void drawSm(const QRectF& rect) const {
        QRectF inside = frame(rect, ChipView::tr("One SM: %1 cores, up to %2 warps")
                                        .arg(device.coresPerSm)
                                        .arg(device.maxThreadsPerSm / lanesPerWarp));
        box(cutBottom(inside, 1.2 * bar), memoryHue,
            ChipView::tr("L1 cache, and up to %1 of shared memory for its blocks")
                .arg(bytesText(device.sharedBytesPerSm)));
        const double width = (inside.width() + gap) / schedulersInSm;
        for (std::uint32_t index = 0; index < schedulersInSm; ++index) {
            QRectF part(inside.left() + index * width, inside.top(), width - gap, inside.height());
            box(cutTop(part, 1.2 * bar), schedulerHue, ChipView::tr("Warp scheduler"));
            box(cutBottom(part, 1.2 * bar), memoryHue,
                ChipView::tr("%1 registers").arg(roundedText(1.0 * device.registersPerSm / schedulersInSm)));
            write(cutBottom(part, theme.px(18)),
                  ChipView::tr("%1 cores").arg(device.coresPerSm / schedulersInSm), theme.muted);
            cells(part, std::max(1U, device.coresPerSm / schedulersInSm));
        }
    }

    void drawWarp(const QRectF& rect) const {
        QRectF inside = frame(rect, ChipView::tr("One warp: 32 lanes, a thread in each"));
        const std::uint32_t cores = std::max(1U, device.coresPerSm / schedulersInSm);
        write(cutBottom(inside, 1.15 * bar),
              cores >= lanesPerWarp
                  ? ChipView::tr(
                        "Each cycle, a scheduler gives one instruction of one of its warps to its %1 cores.")
                        .arg(cores)
                  : ChipView::tr(
                        "A scheduler's %1 cores take one instruction of one of its warps in %2 cycles.")
                        .arg(cores)
                        .arg(lanesPerWarp / cores),
              theme.muted, Qt::AlignVCenter);
        const double pitch = inside.width() / lanesPerWarp;
        for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane)
            box({inside.left() + lane * pitch, inside.top(), pitch - 2, inside.height()}, schedulerHue, {});
    }
};

}  // namespace

void ChipView::setDevice(const DeviceProfile& device) {
    device_ = device;
    setAccessibleName(tr("Diagram of %1").arg(QString::fromStdString(device.name)));
    update();
}

void ChipView::paint(QPainter& painter, const Theme& theme) const {
    const ChipPainter chip{painter, theme, device_};
    const QRectF all = QRectF(rect()).adjusted(2, 2, -2, -2);
    const QRectF oneSm = chip.drawChip({all.topLeft(), QSizeF(0.45 * all.width(), all.height())});
    QRectF right = all.adjusted(0.5 * all.width(), 0, 0, 0);
    chip.drawWarp(chip.cutBottom(right, theme.px(122)));
    chip.zoom(oneSm, right.topLeft() + QPointF(0, chip.gap), right.bottomLeft() - QPointF(0, chip.gap));
    chip.drawSm(right);
}

}  // namespace warpglass

#include "widgets/measure/sm_filling_view.hpp"

#include <QPainter>

#include "core/base/say.hpp"
#include "widgets/common/painting.hpp"
#include "widgets/common/plot.hpp"

namespace warpglass {

void SmFillingView::setFilling(const measure::SmFilling& filling, std::uint32_t placed) {
    filling_ = filling;
    placed_ = std::min(placed, filling.occupancy.blocksPerSm);
    setAccessibleName(QString::fromStdString(
        sayCount(placed_, "An SM that holds {} block", "An SM that holds {} blocks", placed_)));
    update();
}

QSize SmFillingView::minimumSizeHint() const {
    return {theme().px(400), theme().px(4 * 36)};
}

void SmFillingView::paint(QPainter& painter, const Theme& theme) const {
    const double pitch = height() / 4.0;
    for (int index = 0; index < 4; ++index)
        paintResource(painter, static_cast<SmResource>(index), {0, index * pitch, 1.0 * width(), pitch},
                      theme);
}

void SmFillingView::paintResource(QPainter& painter, SmResource resource, const QRectF& row,
                                  const Theme& theme) const {
    const auto index = static_cast<std::size_t>(resource);
    const auto perBlock = static_cast<double>(filling_.uses[index].perBlock),
               perSm = static_cast<double>(filling_.uses[index].perSm);
    const std::uint32_t allowed = filling_.occupancy.blocksAllowed[index];
    const bool runsOut = placed_ == filling_.occupancy.blocksPerSm && allowed == placed_;
    const auto amount = resource == SmResource::SharedMemory ? bytesText : roundedText;
    const auto twoLines = [&](double left, const QString& first, const QFont& font, const QColor& colour,
                              const QString& second) {
        const double line = theme.px(19);
        paintText(painter, {left, row.center().y() - line, row.width(), line}, Qt::AlignVCenter, first, font,
                  colour);
        paintText(painter, {left, row.center().y(), row.width(), line}, Qt::AlignVCenter, second,
                  theme.font(TextRole::Caption), theme.muted);
    };

    const QStringList names{tr("Warps"), tr("Block slots"), tr("Registers"), tr("Shared memory")};
    twoLines(0, names[static_cast<int>(resource)], theme.boldFont(TextRole::Body), theme.text,
             tr("%1 a block").arg(amount(perBlock)));
    const auto allows = [](std::uint32_t count) {
        return QString::fromStdString(sayCount(count, "Allows {} block", "Allows {} blocks", count));
    };
    const QFontMetricsF bold(theme.boldFont(TextRole::Body));
    double before = theme.px(140), after = theme.px(165);
    for (const QString& name : names) before = std::max(before, bold.horizontalAdvance(name) + theme.px(12));
    for (const QString& verdict : {allows(100), tr("Runs out first")})
        after = std::max(after, bold.horizontalAdvance(verdict) + theme.px(12));
    const QRectF bar = row.adjusted(before, 0.14 * row.height(), -after, -0.14 * row.height());
    twoLines(bar.right() + theme.px(12),
             runsOut                 ? tr("Runs out first")
             : allowed == UINT32_MAX ? tr("No limit")
                                     : allows(allowed),
             runsOut ? theme.boldFont(TextRole::Body) : theme.font(TextRole::Body),
             runsOut ? theme.bad : theme.text, tr("%1 of %2").arg(amount(placed_ * perBlock), amount(perSm)));

    paintCell(painter, bar, CellLook::Solid, theme.well, theme);
    const double pitch = bar.width() * perBlock / perSm;
    for (std::uint32_t block = 0; block < placed_ && pitch > 0; ++block) {
        const QRectF cell(bar.left() + block * pitch, bar.top(), pitch - std::min(2.0, pitch / 4),
                          bar.height());
        paintCell(painter, cell, CellLook::Solid, theme.fill(block), theme);
        if (cell.width() >= theme.px(19))
            paintText(painter, cell, Qt::AlignCenter, QString::number(block), theme.font(TextRole::CodeSmall),
                      theme.onFill);
    }
    const QRectF rest = bar.adjusted(placed_ * pitch, 0, 0, 0);
    if (!runsOut || rest.width() < 3) return;
    paintCell(painter, rest, CellLook::Dashed, theme.bad, theme);
    const QString note = tr("not enough for another");
    if (QFontMetricsF(theme.font(TextRole::Caption)).horizontalAdvance(note) < rest.width() - theme.px(8))
        paintText(painter, rest, Qt::AlignCenter, note, theme.font(TextRole::Caption), theme.bad);
}

}  // namespace warpglass

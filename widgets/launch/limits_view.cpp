#include "widgets/launch/limits_view.hpp"

#include <QPainter>

#include "widgets/common/painting.hpp"
#include "widgets/launch/launch_scene.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {

void LimitsView::setUses(std::vector<LimitUse> uses) {
    uses_ = std::move(uses);
    QStringList rows;
    for (const LimitUse& use : uses_)
        rows << tr("%1: %2, of at most %3.").arg(nameOf(use), shortCountText(use.asked), countText(use.most));
    setAccessibleName(tr("Limits of the launch"));
    setAccessibleDescription(rows.join('\n'));
    update();
}

QString LimitsView::nameOf(const LimitUse& use) {
    switch (use.limit) {
        case LaunchLimit::GridAxis: return QString("gridDim.") + axisNames[use.axis];
        case LaunchLimit::BlockAxis: return QString("blockDim.") + axisNames[use.axis];
        case LaunchLimit::BlockThreads: return tr("threads per block");
        case LaunchLimit::SharedBytes: return tr("shared bytes per block");
        case LaunchLimit::Registers: return tr("registers per block");
    }
    return {};
}

void LimitsView::paint(QPainter& painter, const Theme& theme) const {
    const double rowHeight =
        std::min<double>(theme.px(52), height() / std::max(1.0, static_cast<double>(uses_.size())));
    const QFontMetricsF least(sizedFont(theme.font(TextRole::Code), theme.px(13), theme));
    double nameWidth = width() * 0.3;
    for (const LimitUse& use : uses_)
        nameWidth = std::max(nameWidth, least.horizontalAdvance(nameOf(use)) + 17);
    const double verdictWidth =
        std::max(width() * 0.36, least.horizontalAdvance("65,536 ≤ 2,147,483,647") + theme.gap());
    const double barWidth = std::max<double>(theme.px(40), width() - nameWidth - verdictWidth),
                 limitAt = barWidth * 0.75;
    double top = 0;
    for (const LimitUse& use : uses_) {
        const QRectF row(0, top, width(), rowHeight);
        top += rowHeight;
        const bool broken = use.broken();
        if (broken) paintCell(painter, row.adjusted(0, 2, 0, -2), CellLook::Solid, theme.badFill, theme);
        const QFont font = broken ? theme.boldFont(TextRole::Code) : theme.font(TextRole::Code);
        const QColor ink = broken ? theme.bad : theme.muted;
        paintRuns(painter, {8, row.top(), nameWidth - 16, rowHeight}, {{nameOf(use), ink}}, font);

        const QRectF track(nameWidth, row.center().y() - theme.px(5), limitAt, theme.px(10));
        const double length = limitAt * static_cast<double>(use.asked) / static_cast<double>(use.most);
        painter.fillRect(track, theme.well);
        if (use.asked > 0)
            painter.fillRect(
                QRectF(track.topLeft(),
                       QSizeF(std::clamp(length, broken ? limitAt + 6 : 2, barWidth), track.height())),
                broken ? theme.bad : theme.fill(0));
        painter.fillRect(QRectF(track.right() - 1, track.top() - 4, 2, track.height() + 8), theme.text);

        const QString verdict =
            use.asked < use.least
                ? QString("%1 < %2").arg(use.asked).arg(use.least)
                : QString(broken ? "%1 > %2" : "%1 ≤ %2").arg(shortCountText(use.asked), countText(use.most));
        const double left = nameWidth + barWidth + theme.gap();
        paintRuns(painter, {left, row.top(), width() - left - 8, rowHeight}, {{verdict, ink}}, font);
    }
}

}  // namespace warpglass

#include "widgets/launch/warp_strip.hpp"

#include <QKeyEvent>
#include <QPainter>

#include "widgets/common/cell_batch.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

constexpr int nameWidth = 76, scrollerWidth = 12, leastRowHeight = 21, mostRowHeight = 36;
constexpr int lanes = lanesPerWarp;

}  // namespace

WarpStrip::WarpStrip(LaunchScene& scene) : scene_(scene) {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Warps of the selected block"));
    connect(&scene, &LaunchScene::changed, this, &WarpStrip::followSelection);
    connect(&scene, &LaunchScene::reshaped, this, &QWidget::updateGeometry);
    connect(ThemeEvents::instance(), &ThemeEvents::changed, this, &QWidget::updateGeometry);
}

QSize WarpStrip::minimumSizeHint() const {
    // At a desk it keeps its height while the launch is edited.
    const int height = isProjected() ? std::min(3 * leastRowHeight, warps() * 28) : 3 * leastRowHeight;
    return {theme().px(500), theme().px(height) + 5};
}

int WarpStrip::warps() const {
    return static_cast<int>(warpsPerBlock(scene_.mapping().block()));
}

int WarpStrip::rows() const {
    return std::clamp((height() - 2) / theme().px(leastRowHeight), 1, warps());
}

void WarpStrip::scrollTo(int firstWarp) {
    firstWarp_ = std::clamp(firstWarp, 0, warps() - rows());
    update();
}

void WarpStrip::followSelection() {
    const auto warp = static_cast<int>(scene_.thread().thread / lanesPerWarp);
    scrollTo(std::clamp(firstWarp_, warp - rows() + 1, warp));
}

QRectF WarpStrip::rectOf(std::uint32_t thread) const {
    const int left = theme().px(nameWidth), scroller = warps() > rows() ? theme().px(scrollerWidth) : 0;
    const double laneWidth = (width() - left - scroller - 1) / double{lanes};
    const double rowHeight = std::min<double>(theme().px(mostRowHeight), (height() - 2.0) / rows());
    const int row = static_cast<int>(thread / lanesPerWarp) - firstWarp_;
    return {left + thread % lanesPerWarp * laneWidth, 2 + row * rowHeight, laneWidth - 2, rowHeight - 2};
}

void WarpStrip::paint(QPainter& painter, const Theme& theme) const {
    const std::uint32_t threads = scene_.mapping().threadsPerBlock();
    CellBatch cells(painter, theme);
    const auto fits = [&](double spill) {
        return cells.fitNumbers(rectOf(0).size() + QSizeF(spill, 2), digits(threads - 1).size(),
                                15 * theme.scale);
    };
    // Numbers that are a little wider than a lane can still be read on every second one.
    const std::uint32_t every = fits(0) ? 1 : fits(theme.px(8)) ? 2 : 0;
    const auto first = static_cast<std::uint32_t>(firstWarp_ * lanes);
    for (ThreadId id{scene_.thread().block, first}; id.thread < first + rows() * lanesPerWarp; ++id.thread) {
        if (id.thread >= threads) {
            cells.cell(cells.snapped(rectOf(id.thread)), CellLook::Dashed, theme.muted);
            continue;
        }
        const ThreadRecord thread = scene_.record().thread(id);
        const QRectF mark = cells.snapped(rectOf(thread.warp * lanesPerWarp + thread.lane));
        const bool works = thread.work.count > 0;
        cells.cell(mark, works ? CellLook::Solid : CellLook::Hatched,
                   scene_.colourOf(id.block, thread.warp, theme));
        if (works && every != 0 && id.thread % every == scene_.thread().thread % every)
            cells.number(mark, digits(id.thread), theme.onFill);
        if (thread.lane == 0)
            paintRuns(painter, {0, mark.top(), mark.left() - 4, mark.height()},
                      {{tr("warp %1").arg(thread.warp), theme.text}}, theme.font(TextRole::Code));
    }
    cells.finish();
    const std::uint32_t selected = scene_.thread().thread;
    if (scene_.hasThread() && selected >= first && selected < first + rows() * lanesPerWarp)
        paintSelectionRing(painter, cells.snapped(rectOf(selected)), theme);
    if (warps() == rows()) return;
    const QRectF track(width() - theme.px(5), 2, theme.px(5), height() - 4);
    const double perWarp = track.height() / warps();
    painter.fillRect(track, theme.well);
    painter.fillRect(
        QRectF(track.left(), track.top() + firstWarp_ * perWarp, track.width(), rows() * perWarp),
        theme.muted);
}

void WarpStrip::mousePressEvent(QMouseEvent* event) {
    if (warps() > rows() && event->position().x() > width() - theme().px(scrollerWidth))
        return scrollTo(static_cast<int>(event->position().y() / height() * warps()) - rows() / 2);
    for (auto thread = static_cast<std::uint32_t>(firstWarp_ * lanes);
         thread < (firstWarp_ + rows()) * lanesPerWarp; ++thread)
        if (rectOf(thread).adjusted(-1, -1, 1, 1).contains(event->position()))
            return scene_.select({scene_.thread().block, thread});
}

void WarpStrip::keyPressEvent(QKeyEvent* event) {
    // Past either end the number is out of range, and the scene ignores it.
    const auto move = [this](int by) { scene_.select({scene_.thread().block, scene_.thread().thread + by}); };
    switch (event->key()) {
        case Qt::Key_Left: return move(-1);
        case Qt::Key_Right: return move(1);
        case Qt::Key_Up: return move(-lanes);
        case Qt::Key_Down: return move(lanes);
        default: Canvas::keyPressEvent(event);
    }
}

void WarpStrip::wheelEvent(QWheelEvent* event) {
    wheelRest_ += event->angleDelta().y();
    scrollTo(firstWarp_ - wheelRest_ / QWheelEvent::DefaultDeltasPerStep);
    wheelRest_ %= QWheelEvent::DefaultDeltasPerStep;
}

void WarpStrip::resizeEvent(QResizeEvent* /*event*/) {
    followSelection();
}

LaneLegend::LaneLegend() {
    setAccessibleName(tr("Legend of the lanes"));
}

void LaneLegend::paint(QPainter& painter, const Theme& theme) const {
    paintLegend(painter, rect(),
                {{CellLook::Solid, theme.fill(0), tr("works")},
                 {CellLook::Hatched, theme.fill(0), tr("stopped by the guard")},
                 {CellLook::Dashed, theme.muted, tr("empty lane")}},
                theme);
}

QSize LaneLegend::minimumSizeHint() const {
    return {theme().px(430), theme().px(20)};
}

}  // namespace warpglass

#include "widgets/launch/thread_table.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <numeric>

#include "widgets/common/painting.hpp"

namespace warpglass {
namespace {

constexpr int tableRowHeight = 25, mostScrollSteps = 1'000'000, wheelUnitsPerRow = 40;

/// Shares `width` among the columns by the length of their longest texts.
QList<double> columnWidths(const QList<QStringList>& rows, double width) {
    QList<double> widths(rows.front().size());
    for (const QStringList& row : rows)
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], static_cast<double>(row[column].size()) + 2);
    const double total = std::accumulate(widths.begin(), widths.end(), 0.0);
    for (double& share : widths) share *= width / total;
    return widths;
}

}  // namespace

ThreadTable::ThreadTable(LaunchScene& scene) : scene_(scene), scrollBar_(new QScrollBar(Qt::Vertical, this)) {
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Table of all threads"));
    connect(&scene, &LaunchScene::changed, this, &ThreadTable::followSelection);
    connect(scrollBar_, &QScrollBar::valueChanged, this, [this](int value) {
        topRow_ = lastTopRow() * value / std::max(1, scrollBar_->maximum());
        update();
    });
}

QStringList ThreadTable::headings() const {
    QStringList names{tr("number"), "blockIdx", "threadIdx", tr("warp"), tr("lane"), tr("SM"), tr("element")};
    if (scene_.record().origin() == Origin::Measured) names << tr("start (ns)");
    return names;
}

QStringList ThreadTable::row(ThreadId id) const {
    const Mapping& mapping = scene_.mapping();
    const ThreadRecord thread = scene_.record().thread(id);
    QString element =
        thread.work.count == 0 ? tr("stopped") : QString::fromStdString(digits(thread.work.first));
    if (thread.work.count > 1)
        element = tr("%1 and %2 more").arg(element, shortCountText(thread.work.count - 1));
    QStringList cells{QString::fromStdString(digits(mapping.flatIndex(id))),
                      QString::fromStdString(describe(thread.blockIdx, mapping.grid())),
                      QString::fromStdString(describe(thread.threadIdx, mapping.block())),
                      QString::number(thread.warp),
                      QString::number(thread.lane),
                      QString::number(scene_.record().placement(id.block).sm),
                      element};
    if (const auto start = scene_.record().startNanoseconds(id)) cells << QString::number(*start);
    return cells;
}

QRectF ThreadTable::rowRect(int n) const {
    const double rowHeight = theme().px(tableRowHeight);
    return {2, (n + 1) * rowHeight + 2, width() - scrollBar_->width() - 6.0, rowHeight};
}

int ThreadTable::rowsInSight() const {
    const int room = std::max(1, (height() - 4) / theme().px(tableRowHeight) - 1);
    return static_cast<int>(std::min<Count>(room, scene_.mapping().threads()));
}

Count ThreadTable::lastTopRow() const {
    return scene_.mapping().threads() - rowsInSight();
}

Count ThreadTable::moved(Count row, int rows) const {
    if (rows < 0) return row - std::min<Count>(row, -rows);
    return std::min(row + rows, scene_.mapping().threads() - 1);
}

void ThreadTable::scrollTo(Count topRow) {
    topRow_ = std::min(topRow, lastTopRow());
    const QSignalBlocker quiet(scrollBar_);
    scrollBar_->setRange(0, static_cast<int>(std::min<Count>(lastTopRow(), mostScrollSteps)));
    scrollBar_->setPageStep(rowsInSight());
    scrollBar_->setValue(
        static_cast<int>(topRow_ * scrollBar_->maximum() / std::max<Count>(1, lastTopRow())));
    update();
}

void ThreadTable::followSelection() {
    const Count selected = scene_.mapping().flatIndex(scene_.thread());
    scrollTo(std::clamp(topRow_, moved(selected, 1 - rowsInSight()), selected));
}

void ThreadTable::paint(QPainter& painter, const Theme& theme) const {
    const Mapping& mapping = scene_.mapping();
    const Count top = std::min(topRow_, lastTopRow());
    QList<QStringList> rows{headings()};
    for (int n = 0; n < rowsInSight(); ++n) rows << row(mapping.threadAt(top + n));
    const double swatchWidth = theme.px(30);
    const QList<double> widths = columnWidths(rows, rowRect(0).width() - swatchWidth);

    for (int n = -1; n < rowsInSight(); ++n) {
        const QRectF place = rowRect(n);
        QList<QColor> inks(widths.size(), theme.muted);
        if (n >= 0) {
            const ThreadId id = mapping.threadAt(top + n);
            const ThreadRecord thread = scene_.record().thread(id);
            const bool works = thread.work.count > 0;
            if (works) inks.fill(theme.text);
            if (scene_.hasThread() && id == scene_.thread()) {
                painter.fillRect(place, theme.accentFill);
                painter.fillRect(QRectF(place.topLeft(), QSizeF(3, place.height())), theme.text);
            }
            paintCell(painter,
                      QRectF(place.left() + 8, place.top() + 5, place.height() - 10, place.height() - 10),
                      works ? CellLook::Solid : CellLook::Hatched,
                      scene_.colourOf(id.block, thread.warp, theme), theme);
        }
        inks[1] = theme.gridInk;
        inks[2] = theme.blockInk;
        const QFont font = n < 0 ? theme.boldFont(TextRole::CodeSmall) : theme.font(TextRole::CodeSmall);
        double left = place.left() + swatchWidth;
        for (qsizetype column = 0; column < widths.size(); left += widths[column++])
            paintRuns(painter, {left, place.top(), widths[column] - 6, place.height()},
                      {{rows[n + 1].value(column), inks[column]}}, font);
    }
    painter.fillRect(QRectF(rowRect(0).topLeft() - QPointF(0, 1), QSizeF(rowRect(0).width(), 1)),
                     theme.border);
}

void ThreadTable::resizeEvent(QResizeEvent* /*event*/) {
    const int barWidth = theme().px(10);
    scrollBar_->setGeometry(width() - barWidth, 0, barWidth, height());
    followSelection();
}

void ThreadTable::mousePressEvent(QMouseEvent* event) {
    for (int n = 0; n < rowsInSight(); ++n)
        if (rowRect(n).contains(event->position()))
            return scene_.select(scene_.mapping().threadAt(topRow_ + n));
}

void ThreadTable::keyPressEvent(QKeyEvent* event) {
    const Mapping& mapping = scene_.mapping();
    const Count selected = mapping.flatIndex(scene_.thread());
    const auto go = [&](Count row) { scene_.select(mapping.threadAt(row)); };
    switch (event->key()) {
        case Qt::Key_Up: return go(moved(selected, -1));
        case Qt::Key_Down: return go(moved(selected, 1));
        case Qt::Key_PageUp: return go(moved(selected, -rowsInSight()));
        case Qt::Key_PageDown: return go(moved(selected, rowsInSight()));
        case Qt::Key_Home: return go(0);
        case Qt::Key_End: return go(mapping.threads() - 1);
        default: Canvas::keyPressEvent(event);
    }
}

void ThreadTable::wheelEvent(QWheelEvent* event) {
    wheelRest_ += event->angleDelta().y();
    scrollTo(moved(topRow_, -wheelRest_ / wheelUnitsPerRow));
    wheelRest_ %= wheelUnitsPerRow;
}

}  // namespace warpglass

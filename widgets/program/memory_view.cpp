#include "widgets/program/memory_view.hpp"

#include <QKeyEvent>
#include <algorithm>
#include <cmath>
#include <map>

#include "widgets/common/aside.hpp"
#include "widgets/common/speech.hpp"
#include "widgets/program/buffer_box.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass {
namespace {

using replay::Side;
using timeline::BufferId;

// Of a program with more, only those that exist at the step are shown.
constexpr std::size_t mostBuffersWithFixedPlaces = 16;

struct BufferRow {
    std::optional<BufferId> host, device, managed;
};

bool isUsedBy(const timeline::Event* event, std::optional<BufferId> id) {
    return event != nullptr && id &&
           (event->buffer == id || std::ranges::count(event->uses, *id, &timeline::Use::buffer) > 0);
}

/// Twins stand side by side where they can, and no buffer changes its row from step to step.
std::vector<BufferRow> rowsOf(const ProgramSelection& selection) {
    const timeline::Timeline& timeline = selection.timeline();
    const replay::Moment& moment = selection.moment();
    const auto isShown = [&](BufferId id) {
        return timeline.buffers.size() <= mostBuffersWithFixedPlaces ||
               moment.buffers[id].life == replay::BufferState::Life::Live || isUsedBy(moment.event, id);
    };
    std::vector<BufferRow> rows;
    std::map<BufferId, std::size_t> rowOf;
    for (BufferId id = 0; id < timeline.buffers.size(); ++id) {
        const Side side = replay::sideOf(timeline.buffers[id]);
        if (side == Side::Host || !isShown(id)) continue;
        rowOf[id] = rows.size();
        rows.push_back(side == Side::Device ? BufferRow{.device = id} : BufferRow{.managed = id});
    }
    for (const timeline::Event& event : timeline.events) {
        const auto ends = replay::copyEndsOf(timeline, event);
        if (!ends || !ends->crossesBus()) continue;
        const auto [host, device] =
            ends->toSide == Side::Device ? std::pair(ends->from, ends->to) : std::pair(ends->to, ends->from);
        if (rowOf.contains(host) || !isShown(host) || !rowOf.contains(device) || rows[rowOf[device]].host)
            continue;
        rowOf[host] = rowOf[device];
        rows[rowOf[host]].host = host;
    }
    std::size_t free = 0;
    for (BufferId id = 0; id < timeline.buffers.size(); ++id) {
        if (rowOf.contains(id) || !isShown(id)) continue;
        while (free < rows.size() && (rows[free].host || rows[free].managed)) ++free;
        if (free == rows.size()) rows.emplace_back();
        rows[free].host = id;
    }
    return rows;
}

class MemoryLayout {
public:
    MemoryLayout(MemoryPicture& picture, const ProgramSelection& selection, QSizeF size, const Theme& theme)
        : picture_(picture),
          board_(picture, size, theme),
          selection_(selection),
          event_(selection.moment().event),
          rows_(rowsOf(selection)) {}

    void add(std::optional<int> firstRow) {
        const double side =
            std::floor((board_.area.width() - std::max(board_.px(isProjected() ? 36 : 52),
                                                       board_.captionWidth({MemoryView::tr("bus")}) + 4)) /
                       2);
        host_ = drawing::takeLeft(board_.area, side);
        device_ = drawing::takeRight(board_.area, side);
        const QRectF hostTitle = addSide(host_, MemoryView::tr("Host")),
                     deviceTitle = addSide(device_, MemoryView::tr("Device"));
        board_.caption({board_.area.left(), hostTitle.top(), board_.area.width(), hostTitle.height()},
                       MemoryView::tr("bus"), Qt::AlignCenter);

        const auto count = static_cast<int>(rows_.size());
        const double gap = board_.px(5);
        pitch_ =
            std::floor(std::clamp((host_.height() + gap) / std::max(count, 1), board_.px(58), board_.px(68)));
        visible_ = std::min(count, std::max(1, static_cast<int>((host_.height() + gap) / pitch_)));
        const auto used = std::ranges::find_if(rows_, [&](const BufferRow& row) {
            return isUsedBy(event_, row.device) || isUsedBy(event_, row.managed);
        });
        const int focus = used == rows_.end() ? 0 : static_cast<int>(used - rows_.begin());
        picture_.firstRow =
            std::clamp(firstRow.value_or(focus < visible_ - 1 ? 0 : focus), 0, count - visible_);
        if (visible_ < count)
            board_.label(deviceTitle.adjusted(board_.captionWidth({MemoryView::tr("Device")}) + board_.px(12),
                                              0, 0, 0),
                         {MemoryView::tr("rows %1–%2 of %3 ↕")
                              .arg(picture_.firstRow + 1)
                              .arg(picture_.firstRow + visible_)
                              .arg(count),
                          QString("%1/%2 ↕").arg(picture_.firstRow + visible_).arg(count)},
                         drawing::alignRight);
        for (int row = picture_.firstRow; row < picture_.firstRow + visible_; ++row) addRow(row);
        addCopy();
        if (rows_.empty() && !selection_.timeline().events.empty())
            board_.caption(device_, MemoryView::tr("nothing is allocated"), Qt::AlignCenter);
    }

private:
    /// Leaves `column` as the room for its buffers, and gives its title's place.
    QRectF addSide(QRectF& column, const QString& name) {
        picture_.add(drawing::Drawing::Box{column, board_.theme.window, {}, board_.px(8)});
        column.adjust(board_.px(6), board_.px(3), -board_.px(6), -board_.px(6));
        const QRectF title =
            drawing::takeTop(column, board_.px(20), board_.px(2)).adjusted(board_.px(2), 0, 0, 0);
        board_.text(title, name, board_.theme.boldFont(TextRole::Caption), board_.theme.text);
        return title;
    }

    QRectF placeOf(const QRectF& column, int row) const {
        const int shown = std::clamp(row - picture_.firstRow, 0, std::max(visible_ - 1, 0));
        return {column.left(), column.top() + pitch_ * shown, column.width(), pitch_ - board_.px(5)};
    }

    void addRow(int index) {
        const BufferRow& row = rows_[index];
        const QRectF host = placeOf(host_, index), device = placeOf(device_, index);
        if (row.host) addBufferBox(board_, host, selection_, *row.host);
        if (row.device) addBufferBox(board_, device, selection_, *row.device);
        if (!row.managed) return;
        addManagedBox(board_, host, device, selection_, *row.managed);
        const replay::Moment& moment = selection_.moment();
        const auto& pages = moment.pages.byBuffer[*row.managed];
        const auto moved = std::ranges::find(pages, moment.step, &replay::Page::movedAt);
        if (moved == pages.end() || moment.step == 0) return;
        const double y = host.bottom() - board_.px(20);
        const QPointF left(host.right(), y), right(device.left(), y);
        moved->place == replay::PagePlace::Device ? addArrow(left, right, 1) : addArrow(right, left, -1);
    }

    /// Arrives heading right if `heading` is 1, and left if it is -1.
    void addArrow(QPointF from, QPointF to, double heading) {
        const double reach = board_.px(26), head = board_.px(8);
        const double leaving = from.x() == to.x() ? -heading : heading;
        QPainterPath path(from);
        path.cubicTo(from + QPointF(leaving * reach, 0), to - QPointF(heading * (reach + head), 0),
                     to - QPointF(heading * 2, 0));
        path.moveTo(to + QPointF(-heading * (head + 2), -head * 0.7));
        path.lineTo(to - QPointF(heading * 2, 0));
        path.lineTo(to + QPointF(-heading * (head + 2), head * 0.7));
        picture_.add(drawing::Drawing::Curve{
            path, QPen(board_.theme.accent, board_.px(3), Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin)});
    }

    QPointF portOf(BufferId id, Side side) const {
        const auto row = std::ranges::find_if(
            rows_, [&](const BufferRow& at) { return at.host == id || at.device == id || at.managed == id; });
        const QRectF box =
            placeOf(side == Side::Device ? device_ : host_, static_cast<int>(row - rows_.begin()));
        return {side == Side::Device ? box.left() : box.right(), box.center().y()};
    }

    void addCopy() {
        const auto ends =
            event_ != nullptr ? replay::copyEndsOf(selection_.timeline(), *event_) : std::nullopt;
        if (ends)
            addArrow(portOf(ends->from, ends->fromSide), portOf(ends->to, ends->toSide),
                     ends->toSide == Side::Device ? 1 : -1);
    }

    MemoryPicture& picture_;
    drawing::Board board_;
    const ProgramSelection& selection_;
    const timeline::Event* event_;
    std::vector<BufferRow> rows_;
    QRectF host_, device_;
    double pitch_ = 0;
    int visible_ = 0;
};

}  // namespace

MemoryView::MemoryView(ProgramSelection& selection, QWidget* parent) : Canvas(parent), selection_(selection) {
    setAccessibleName(tr("Host and device memory"));
    describeWith(*this, [this] { return layOut(theme()).words(); });
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Maximum);
    connect(&selection, &ProgramSelection::timelineChanged, this, [this] {
        markAsAside(*this, selection_.timeline().buffers.empty());
        updateGeometry();
    });
    connect(&selection, &ProgramSelection::changed, this, [this] {
        firstRow_.reset();
        update();
    });
}

QSize MemoryView::sizeHint() const {
    const bool hasFixedPlaces = selection_.timeline().buffers.size() <= mostBuffersWithFixedPlaces;
    const std::size_t rows =
        std::clamp<std::size_t>(hasFixedPlaces ? rowsOf(selection_).size() : SIZE_MAX, 1, 12);
    return {0, theme().px(32 + 68 * static_cast<double>(rows))};
}

MemoryPicture MemoryView::layOut(const Theme& look) const {
    MemoryPicture picture;
    MemoryLayout(picture, selection_, size(), look).add(firstRow_);
    return picture;
}

void MemoryView::paint(QPainter& painter, const Theme& look) const {
    paintDrawing(painter, layOut(look), look);
}

void MemoryView::scrollBy(int rows) {
    firstRow_ = layOut(theme()).firstRow + rows;
    update();
}

void MemoryView::wheelEvent(QWheelEvent* event) {
    if (const int angle = event->angleDelta().y(); angle != 0) scrollBy(angle < 0 ? 1 : -1);
}

void MemoryView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        return scrollBy(event->key() == Qt::Key_Up ? -1 : 1);
    Canvas::keyPressEvent(event);
}

}  // namespace warpglass

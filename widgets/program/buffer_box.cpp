#include "widgets/program/buffer_box.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/say.hpp"
#include "core/launch/count.hpp"
#include "core/replay/story.hpp"
#include "widgets/program/memory_view.hpp"

namespace warpglass {
namespace {

using drawing::qs;
using Life = replay::BufferState::Life;
using Marks = drawing::Drawing;

class BufferBox {
public:
    BufferBox(drawing::Board& board, const ProgramSelection& selection, timeline::BufferId id)
        : board_(board),
          theme_(board.theme),
          selection_(selection),
          moment_(selection.moment()),
          buffer_(selection.timeline().buffers[id]),
          state_(moment_.buffers[id]) {
        if (moment_.event == nullptr) return;
        for (const timeline::Use& use : moment_.event->uses)
            if (use.buffer == id && (use_ == nullptr || use.writes)) use_ = &use;
        isLit_ = use_ != nullptr || moment_.event->buffer == id;
    }

    /// Gives what is inside, below the title.
    QRectF addFrame(QRectF rect) const {
        if (state_.life == Life::Live)
            board_.drawing.add(Marks::Box{rect, theme_.card, isLit_ ? theme_.accent : theme_.border,
                                          board_.px(6), board_.px(isLit_ ? 2 : 1)});
        else
            board_.drawing.add(Marks::Cell{rect, CellLook::Dashed, isLit_ ? theme_.accent : theme_.faint});
        rect.adjust(board_.px(8), board_.px(4), -board_.px(8), -board_.px(5));
        addTitle(drawing::takeTop(rect, board_.px(19), board_.px(2)));
        return rect;
    }

    bool isLive() const { return state_.life == Life::Live; }

    void addAbsence(const QRectF& rect) const {
        const bool isOrdinary = buffer_.space == timeline::Space::Host;
        if (state_.life == Life::Gone)
            return board_.caption(rect, isOrdinary ? MemoryView::tr("gone") : MemoryView::tr("freed"));
        board_.label(rect, isOrdinary
                               ? QStringList{MemoryView::tr("no CUDA call has used it yet"),
                                             MemoryView::tr("not used yet")}
                               : QStringList{MemoryView::tr("not allocated yet"), MemoryView::tr("not yet")});
    }

    void addValues(QRectF row) const {
        const QColor fill =
            use_ != nullptr && use_->writes && !state_.isPending ? theme_.fill(1) : theme_.well;
        const QColor ink = state_.isPending      ? theme_.muted
                           : fill == theme_.well ? theme_.text
                                                 : theme_.onFill;
        const auto values = replay::firstValues(buffer_, state_, 16);
        if (const auto text = replay::firstText(buffer_, state_); text && !text->empty()) {
            board_.drawing.add(Marks::Cell{row, CellLook::Solid, fill});
            return board_.text(row.adjusted(board_.px(5), 0, -board_.px(5), 0),
                               '"' + qs(*text).replace('\n', "\\n") + '"', theme_.font(TextRole::CodeSmall),
                               ink);
        }
        QStringList texts;
        qsizetype letters = 2;
        const auto widthFor = [&](qsizetype count) {
            return std::max(board_.px(8), board_.letterWidth()) * static_cast<double>(count) + board_.px(9);
        };
        const QRectF more = drawing::takeRight(row, board_.captionWidth({"…"}) + 1);
        for (const std::optional<double> value : values) {
            const bool isWhole = value && *value == std::floor(*value) && std::abs(*value) < 1e10;
            const QString text = !value ? "?" : QString::number(*value, 'g', isWhole ? 10 : 4);
            if (widthFor(std::max(letters, text.size())) * static_cast<double>(texts.size() + 1) >
                row.width())
                break;
            letters = std::max(letters, text.size());
            texts << text;
        }
        const auto shown = static_cast<std::size_t>(texts.size());
        const bool hasMore = shown < buffer_.bytes / buffer_.element.shownAs().scalarBytes;
        if (hasMore)
            board_.caption(more, "…", drawing::alignRight);
        else
            row.setWidth(std::min(row.width(), 1.5 * widthFor(letters) * static_cast<double>(shown)));
        for (std::size_t index = 0; index < shown; ++index) {
            const QRectF cell = drawing::columnOf(row, index, shown, 2);
            const bool isSet = values[index].has_value();
            board_.drawing.add(
                Marks::Cell{cell, isSet ? CellLook::Solid : CellLook::Dashed, isSet ? fill : theme_.faint});
            board_.number(cell, texts[static_cast<qsizetype>(index)],
                          board_.numberFont(cell.width() - 2, static_cast<std::size_t>(letters)),
                          isSet ? ink : theme_.muted);
        }
    }

    /// The whole buffer from left to right: what holds values, and what this call touched.
    void addExtent(const QRectF& bar) const {
        const auto fillRanges = [&](const std::vector<timeline::Range>& ranges, const QColor& colour) {
            const double scale = bar.width() / static_cast<double>(std::max<std::uint64_t>(buffer_.bytes, 1));
            for (const timeline::Range& range : ranges)
                board_.drawing.add(
                    Marks::Box{QRectF(bar.left() + scale * static_cast<double>(range.begin), bar.top(),
                                      std::max(1.0, scale * static_cast<double>(range.end - range.begin)),
                                      bar.height()) &
                                   bar,
                               colour});
        };
        board_.drawing.add(
            Marks::Box{bar, replay::sideOf(buffer_) == replay::Side::Host ? theme_.faint : theme_.well});
        fillRanges(state_.written.ranges(), theme_.faint);
        if (use_ != nullptr) fillRanges(use_->ranges, use_->writes ? theme_.ink(1) : theme_.accent);
    }

    void addPages(QRectF row, replay::PagePlace side) const {
        const std::vector<replay::Page>& pages = moment_.pages.byBuffer[buffer_.id];
        const auto here = static_cast<std::uint64_t>(std::ranges::count(pages, side, &replay::Page::place));
        board_.caption(drawing::takeRight(row,
                                          board_.captionWidth({QString::fromStdString(sayCount(
                                              pages.size(), "{} page", "{} pages",
                                              std::string(std::to_string(pages.size()).size(), '0')))}),
                                          board_.px(4)),
                       QString::fromStdString(sayCount(here, "{} page", "{} pages", here)),
                       drawing::alignRight);
        // With too many to draw singly, a cell stands for its first page.
        const std::size_t cells =
            std::min(pages.size(), static_cast<std::size_t>(std::max(1.0, row.width() / 3)));
        for (std::size_t cell = 0; cell < cells; ++cell) {
            const replay::Page& page = pages[cell * pages.size() / cells];
            const QColor fill = page.place != side             ? theme_.well
                                : page.movedAt == moment_.step ? theme_.ink(1)
                                                               : theme_.fill(0);
            const QRectF rect = drawing::columnOf(row, cell, std::max<std::size_t>(cells, 12), 1);
            board_.drawing.add(
                Marks::Box{page.place == side ? rect : rect.adjusted(0, rect.height() * 0.7, 0, 0), fill});
        }
    }

private:
    /// Its wordings, the longest first.
    QStringList shape() const {
        const QString size =
            buffer_.element.known() && buffer_.bytes % buffer_.element.bytes == 0
                ? QString("%1[%2]").arg(qs(buffer_.element.name)).arg(buffer_.bytes / buffer_.element.bytes)
                : qs(replay::sizeText(buffer_.bytes));
        switch (buffer_.space) {
            case timeline::Space::Pinned:
                return {MemoryView::tr("%1, pinned").arg(size), MemoryView::tr("pinned")};
            case timeline::Space::Managed:
                return {MemoryView::tr("%1, managed").arg(size), MemoryView::tr("managed")};
            case timeline::Space::Constant:
                return {MemoryView::tr("%1, constant").arg(size), MemoryView::tr("constant")};
            default: return {size};
        }
    }

    void addTitle(QRectF row) const {
        const double right = row.right();
        const bool isEnd = moment_.event != nullptr && moment_.event->call == "exit";
        const bool isKept = isEnd && isLive() && buffer_.space != timeline::Space::Host &&
                            buffer_.space != timeline::Space::Variable &&
                            buffer_.space != timeline::Space::Constant;
        const QString tag = isKept             ? MemoryView::tr("never freed")
                            : state_.isStale   ? MemoryView::tr("stale")
                            : state_.isPending ? MemoryView::tr("pending")
                                               : "";
        const QFont bold = theme_.boldFont(TextRole::Caption), code = theme_.boldFont(TextRole::CodeSmall);
        if (!tag.isEmpty()) {
            const bool warns = isKept || state_.isStale;
            const QRectF pill =
                drawing::takeRight(row, drawing::widthOf(tag, bold) + board_.px(14), board_.px(4));
            board_.drawing.add(
                Marks::Box{pill, warns ? theme_.warningFill : theme_.accentFill, {}, pill.height() / 2});
            board_.text(pill, tag, bold, warns ? theme_.warning : theme_.accent, Qt::AlignCenter);
        }
        const QString name = qs(replay::nameOf(buffer_));
        board_.text(drawing::takeLeft(row, std::min(drawing::widthOf(name, code), row.width()), board_.px(8)),
                    name, code, isLive() ? theme_.text : theme_.muted);
        board_.label(row, shape());
        if (buffer_.space != timeline::Space::Managed || !isLive()) return;
        // Its pages take the place of its values. Room stays free for a tag, so that these do not jump.
        drawing::takeLeft(row, board_.captionWidth(shape()), board_.px(12));
        row.setRight(std::min(row.right(), right - board_.px(76)));
        if (row.width() >= board_.px(60)) addValues(row);
    }

    drawing::Board& board_;
    const Theme& theme_;
    const ProgramSelection& selection_;
    const replay::Moment& moment_;
    const timeline::Buffer& buffer_;
    const replay::BufferState& state_;
    const timeline::Use* use_ = nullptr;  ///< By this step's call.
    bool isLit_ = false;
};

}  // namespace

void addBufferBox(drawing::Board& board, const QRectF& rect, const ProgramSelection& selection,
                  timeline::BufferId id) {
    const BufferBox box(board, selection, id);
    QRectF inside = box.addFrame(rect);
    if (!box.isLive()) return box.addAbsence(inside);
    box.addExtent(drawing::takeBottom(inside, board.px(4), board.px(3)));
    box.addValues(inside);
}

void addManagedBox(drawing::Board& board, const QRectF& host, const QRectF& device,
                   const ProgramSelection& selection, timeline::BufferId id) {
    const BufferBox box(board, selection, id);
    const QRectF inside = box.addFrame(host | device);
    if (!box.isLive()) return box.addAbsence(inside);
    const double left = device.left() + board.px(8);
    box.addPages({inside.topLeft(), QPointF(host.right() - board.px(8), inside.bottom())},
                 replay::PagePlace::Host);
    box.addPages({QPointF(left, inside.top()), inside.bottomRight()}, replay::PagePlace::Device);
}

}  // namespace warpglass

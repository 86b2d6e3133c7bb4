#include <algorithm>
#include <cmath>

#include "core/launch/count.hpp"
#include "core/launch/counted.hpp"
#include "core/trace/access_pattern.hpp"
#include "core/trace/contents.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/access_header.hpp"
#include "widgets/step/layouts.hpp"

namespace warpglass::step {
namespace {

using trace::sectorBytes;
using trace::sectorsPerLine;

constexpr std::uint64_t lineBytes = std::uint64_t{sectorBytes} * sectorsPerLine;
// Up to this many 128-byte lines lie end to end. More stand side by side, their sectors stacked.
constexpr std::size_t mostLinesEndToEnd = 4;

class SectorsLayout {
public:
    SectorsLayout(Sheet& sheet, const AccessHeader& header)
        : sheet_(sheet),
          theme_(sheet.theme),
          header_(header),
          access_(*header.access),
          pattern_(trace::sectorsOf(sheet.trace, access_)) {
        for (const auto& sector : pattern_.sectors)
            if (lines_.empty() || lines_.back() != sector.offset / lineBytes)
                lines_.push_back(sector.offset / lineBytes);
        isStacked_ = lines_.size() > mostLinesEndToEnd;
    }

    void add() {
        addBalance(takeBottom(sheet_.area, sheet_.px(22), sheet_.px(8)));
        const QRectF labels = takeBottom(sheet_.area, sheet_.px(18), sheet_.px(2));
        memory_ = takeBottom(
            sheet_.area,
            isStacked_ ? std::min(sheet_.px(72), std::floor(sheet_.area.height() * 0.62))
                       : std::clamp(std::floor(sheet_.area.height() * 0.3), sheet_.px(44), sheet_.px(64)));
        sheet_.caption(marginBeside(sheet_, memory_), StepText::tr("sectors"));
        addLinks();
        for (std::size_t line = 0; line < lines_.size(); ++line) addLine(line);
        addLabels(labels);
    }

private:
    QRectF lineRect(std::size_t line) const {
        return columnOf(memory_, line, lines_.size(), isStacked_ ? sheet_.px(3) : sheet_.px(10));
    }

    QRectF sectorRect(std::size_t line, std::size_t sector) const {
        if (!isStacked_)
            return columnOf(lineRect(line).adjusted(sheet_.px(4), sheet_.px(4), -sheet_.px(4), -sheet_.px(4)),
                            sector, sectorsPerLine, sheet_.px(4));
        QRectF rect = lineRect(line);
        const double pitch = std::floor(rect.height() / sectorsPerLine);
        return {rect.left(), rect.top() + pitch * static_cast<double>(sector), rect.width(), pitch - 2};
    }

    /// The bytes from `offset` on, which lie within one sector.
    QRectF bytesRect(std::uint64_t offset, std::uint64_t bytes) const {
        const auto line =
            static_cast<std::size_t>(std::ranges::find(lines_, offset / lineBytes) - lines_.begin());
        const QRectF sector = sectorRect(line, offset % lineBytes / sectorBytes);
        const double byteWidth = sector.width() / sectorBytes;
        return {sector.left() + byteWidth * static_cast<double>(offset % sectorBytes), sector.top(),
                byteWidth * static_cast<double>(bytes), sector.height()};
    }

    QColor usedColour() const {
        return theme_.ink(sheet_.trace.warps[sheet_.trace.warpAt(access_.time)].index);
    }

    void addLinks() {
        const trace::Row offsets = trace::offsetsOf(sheet_.trace, access_);
        const auto add = [&](std::uint32_t lane, const QColor& colour, double width) {
            sheet_.link(header_.feet[lane],
                        {bytesRect(offsets[lane], access_.bytes).center().x(), memory_.top()}, colour, width);
        };
        emulator::forEachLane(access_.lanes, [&](std::uint32_t lane) { add(lane, theme_.faint, 1.2); });
        add(header_.lane, usedColour(), 3);
    }

    void addLine(std::size_t line) {
        if (!isStacked_) sheet_.picture.add(Picture::Box{lineRect(line), {}, theme_.faint, sheet_.px(6)});
        const trace::Warp& warp = sheet_.trace.warps[sheet_.trace.warpAt(access_.time)];
        for (std::size_t index = 0; index < sectorsPerLine; ++index) {
            const std::uint64_t offset = lines_[line] * lineBytes + index * sectorBytes;
            const auto sector =
                std::ranges::find(pattern_.sectors, offset, &trace::SectorPattern::Sector::offset);
            const QRectF rect = sectorRect(line, index);
            if (sector == pattern_.sectors.end()) {
                sheet_.picture.add(Picture::Cell{rect, CellLook::Solid, theme_.well});
                continue;
            }
            sheet_.picture.add(Picture::Cell{rect, CellLook::Hatched, theme_.bad});
            sheet_.picture.targets.push_back(
                {rect, action::SelectThread{warp.thread(emulator::firstLane(sector->lanes))}});
            addUsedBytes(offset, sector->used);
        }
    }

    void addUsedBytes(std::uint64_t sector, std::uint32_t used) {
        for (std::uint32_t byte = 0; byte < sectorBytes; byte += access_.bytes) {
            if ((used >> byte & 1) == 0) continue;
            const QRectF rect = bytesRect(sector + byte, access_.bytes);
            // Where there is room, a fine line parts one element from the next.
            const bool isParted = rect.width() >= sheet_.px(6);
            sheet_.picture.add(Picture::Box{rect.adjusted(0, 0, isParted ? 0 : 0.5, 0), usedColour(),
                                            isParted ? theme_.card : QColor(), 0, 0.5});
        }
    }

    void addLabels(const QRectF& row) {
        if (isStacked_) {
            const QString columns = StepText::tr("Each column is a 128-byte line of four 32-byte sectors");
            const QString bytes = StepText::tr("bytes %1–%2")
                                      .arg(lines_.front() * lineBytes)
                                      .arg((lines_.back() + 1) * lineBytes - 1);
            return sheet_.label(
                row, {columns + ": " + bytes, columns, StepText::tr("Each column is a 128-byte line")},
                Qt::AlignCenter);
        }
        for (std::size_t line = 0; line < lines_.size(); ++line) {
            const QString bytes = StepText::tr("bytes %1–%2")
                                      .arg(lines_[line] * lineBytes)
                                      .arg((lines_[line] + 1) * lineBytes - 1);
            QStringList wordings{bytes, QString::number(lines_[line] * lineBytes)};
            if (lines_.size() <= 2) wordings.prepend(StepText::tr("128-byte line: %1").arg(bytes));
            if (lines_.size() == 1)
                wordings.prepend(StepText::tr("one 128-byte line of four 32-byte sectors: %1").arg(bytes));
            sheet_.label(columnOf(row, line, lines_.size(), sheet_.px(8)), wordings, Qt::AlignCenter);
        }
    }

    /// One bar for all that moves, filled as far as it is used.
    void addBalance(QRectF row) {
        QString text =
            StepText::tr("%1 used of %2 moved in %3: %4")
                .arg(qs(groupedDigits(pattern_.bytesUsed)), qs(counted(pattern_.bytesMoved(), Noun::Byte)),
                     qs(counted(pattern_.sectors.size(), Noun::Sector)),
                     qs(trace::percentage(pattern_.bytesUsed, pattern_.bytesMoved())));
        const QFont font = theme_.boldFont(TextRole::Caption);
        if (widthOf(text, font) > 0.72 * row.width())
            text = StepText::tr("%1 used of %2 moved: %3")
                       .arg(qs(groupedDigits(pattern_.bytesUsed)), qs(groupedDigits(pattern_.bytesMoved())),
                            qs(trace::percentage(pattern_.bytesUsed, pattern_.bytesMoved())));
        sheet_.text(takeRight(row, widthOf(text, font), sheet_.px(12)), text, font,
                    access_.isSlow ? theme_.bad : theme_.text);
        sheet_.caption(marginBeside(sheet_, row), StepText::tr("bytes"));
        const QRectF bar = row.adjusted(0, sheet_.px(3), 0, -sheet_.px(3));
        sheet_.picture.add(Picture::Cell{bar, CellLook::Hatched, theme_.bad});
        sheet_.picture.add(Picture::Cell{
            {bar.topLeft(), QSizeF(bar.width() * pattern_.bytesUsed / pattern_.bytesMoved(), bar.height())},
            CellLook::Solid,
            usedColour()});
    }

    Sheet& sheet_;
    const Theme& theme_;
    const AccessHeader& header_;
    const trace::Access& access_;
    trace::SectorPattern pattern_;
    std::vector<std::uint64_t> lines_;  ///< Those that are touched, by number within the array.
    bool isStacked_ = false;
    QRectF memory_;
};

}  // namespace

void layOutGlobalMemory(Sheet& sheet) {
    if (const auto header = addAccessHeader(sheet, ptx::Space::Global)) SectorsLayout(sheet, *header).add();
}

}  // namespace warpglass::step

#include "widgets/step/array_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/trace/contents.hpp"
#include "core/trace/values.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::step {
namespace {

constexpr double rowPitch = 24, axisWidth = 42, axisHeight = 17;
constexpr std::uint64_t mostHeatMapSide = 192;
constexpr std::size_t mostAccessesLit = 512, mostAccessesSampled = 20000;
constexpr std::uint64_t mostValuesSampled = 256;

/// A flat buffer under a 2D launch is most likely a matrix as wide as the grid, or else a square one.
std::optional<std::uint64_t> naturalRowLength(const trace::Trace& trace, const trace::Array& array) {
    if (array.info.dimensions.size() >= 2) return array.info.dimensions.back();
    const std::uint64_t count = array.elementCount();
    if ((trace.config.block.y == 1 && trace.config.grid.y == 1) || count < 16) return std::nullopt;
    const std::uint64_t across =
        std::uint64_t{trace.config.block.x} * (array.space == ptx::Space::Shared ? 1 : trace.config.grid.x);
    const auto side = static_cast<std::uint64_t>(std::llround(std::sqrt(static_cast<double>(count))));
    if (side * side == count) return side;
    return count % across == 0 ? std::optional(across) : std::nullopt;
}

}  // namespace

ArrayGrid::ArrayGrid(Sheet& sheet, trace::ArrayId array, double width, std::optional<std::uint64_t> rowLength)
    : sheet_(sheet),
      id_(array),
      array_(sheet.trace.arrays[array]),
      width_(width - sheet.px(axisWidth)),
      letters_(longestNumber()) {
    if (!rowLength) rowLength = naturalRowLength(sheet.trace, array_);
    isTwoDimensional_ = rowLength.has_value();
    const auto fitting = static_cast<std::uint64_t>(std::max(1.0, width_ / cellWidthNeeded()));
    const std::uint64_t count = std::max<std::uint64_t>(array_.elementCount(), 1);
    rowLength_ = std::max<std::uint64_t>(
        1,
        rowLength.value_or(count <= fitting ? count : std::min<std::uint64_t>(std::bit_floor(fitting), 16)));
    findUses();
}

/// Among the first values, as they begin and as they end, so that the rows keep their length from step to
/// step.
std::size_t ArrayGrid::longestNumber() const {
    const trace::Trace& trace = sheet_.trace;
    if (!trace::isScalar(trace.debugInfo.types[array_.elementType]) ||
        array_.accesses.size() > mostAccessesSampled)
        return 0;
    const std::uint64_t size = array_.info.elementBytes,
                        count = std::min(array_.elementCount(), mostValuesSampled);
    std::size_t longest = 0;
    for (const trace::Time time : {trace::Time{0}, static_cast<trace::Time>(trace.instructions.size())}) {
        const trace::Contents contents = trace::contentsAt(trace, id_, {0, count * size}, time);
        for (std::uint64_t index = 0; index < count; ++index)
            longest = std::max(longest, trace::formatValue(trace, array_.elementType, contents, index * size,
                                                           array_.frame, 4)
                                            .size());
    }
    return longest;
}

double ArrayGrid::cellWidthNeeded() const {
    const std::size_t leaves = trace::leavesOf(sheet_.trace.debugInfo, array_.elementType, 4).size();
    const double usual = sheet_.px(leaves <= 1 ? 26 : 16 + 40 * static_cast<double>(leaves)) +
                         (isTwoDimensional_ ? sheet_.px(8) : 0);
    return std::max(usual * std::max(1.0, sheet_.leastNumberPixels() / sheet_.px(10.5)),
                    0.6 * sheet_.leastNumberPixels() * static_cast<double>(letters_) + sheet_.px(4));
}

std::uint64_t ArrayGrid::rowCount() const {
    return (array_.elementCount() + rowLength_ - 1) / rowLength_;
}

double ArrayGrid::heightOfNumbers() const {
    if (static_cast<double>(rowLength_) * cellWidthNeeded() > width_) return INFINITY;
    return sheet_.px(axisHeight) + static_cast<double>(rowCount()) * sheet_.px(rowPitch);
}

void ArrayGrid::findUses() {
    const bool isLocal = array_.space == ptx::Space::Local;
    std::vector<trace::AccessId> accesses = sheet_.trace.accessesIn(sheet_.span);
    accesses.resize(std::min(accesses.size(), mostAccessesLit));
    for (const trace::AccessId id : accesses) {
        const trace::Access& access = sheet_.trace.accesses[id];
        if (access.array != id_) continue;
        const trace::Row offsets = trace::offsetsOf(sheet_.trace, access);
        emulator::forEachLane(
            access.lanes & (isLocal ? emulator::laneBit(sheet_.selection.lane()) : emulator::allLanes),
            [&](std::uint32_t lane) {
                const std::uint64_t first = offsets[lane] / array_.info.elementBytes;
                if (uses_.empty() || lane == sheet_.selection.lane()) focus_ = first;
                for (std::uint64_t element = first;
                     element * array_.info.elementBytes < offsets[lane] + access.bytes; ++element)
                    uses_[element] |= access.writes() ? Written : Read;
            });
    }
    // Between accesses, the view stays where this array was last touched.
    const auto timeOf = [&](trace::AccessId id) { return sheet_.trace.accesses[id].time; };
    const auto next = std::ranges::lower_bound(array_.accesses, sheet_.span.end, {}, timeOf);
    if (uses_.empty() && !array_.accesses.empty())
        focus_ = sheet_.trace.accesses[next == array_.accesses.begin() ? *next : *std::prev(next)].low /
                 array_.info.elementBytes;
    if (const auto element = sheet_.selection.element(); element && element->array == id_)
        focus_ = element->index;
}

ArrayGrid::Part ArrayGrid::choosePart(QRectF& area, std::uint64_t rows, std::uint64_t columns) {
    const auto small = [](std::uint64_t count) {
        return static_cast<int>(std::min<std::uint64_t>(count, INT32_MAX));
    };
    Part part{.rows = std::clamp<std::uint64_t>(rows, 1, rowCount()),
              .columns = std::clamp<std::uint64_t>(columns, 1, rowLength_)};
    part.firstRow = sheet_.scroll(area, small(rowCount()), small(part.rows), small(focus_ / rowLength_));
    part.firstColumn = std::min(focus_ % rowLength_ / part.columns * part.columns, rowLength_ - part.columns);
    return part;
}

/// One look-up for all the rows if they adjoin, because each look-up goes through the array's changes.
std::vector<trace::Contents> ArrayGrid::readRows(const Part& part) const {
    const std::uint64_t size = array_.info.elementBytes;
    const bool isAffordable = part.rows * rowLength_ * size <= (std::uint64_t{4} << 20);
    const std::uint64_t rowsAtOnce = isAffordable ? part.rows : 1;
    const std::uint64_t bytes = ((rowsAtOnce - 1) * rowLength_ + part.columns) * size;
    const std::uint64_t lane = array_.space == ptx::Space::Local ? sheet_.selection.lane() : 0;
    std::vector<trace::Contents> rows;
    for (std::uint64_t row = 0; row < part.rows; row += rowsAtOnce) {
        const trace::Window window{((part.firstRow + row) * rowLength_ + part.firstColumn) * size, bytes};
        const trace::Contents all = trace::contentsAt(sheet_.trace, id_, window, sheet_.span.end);
        for (std::uint64_t index = 0; index < rowsAtOnce; ++index) {
            const std::uint64_t from = lane * bytes + index * rowLength_ * size,
                                to = from + part.columns * size;
            rows.push_back({{all.data.data() + from, all.data.data() + to},
                            {all.written.data() + from, all.written.data() + to}});
        }
    }
    return rows;
}

void ArrayGrid::addNumbers(QRectF area) {
    const Theme& theme = sheet_.theme;
    takeTop(area, sheet_.px(axisHeight));
    takeLeft(area, sheet_.px(axisWidth));
    const double pitch = sheet_.px(rowPitch);
    const Part part = choosePart(area, static_cast<std::uint64_t>(std::max(0.0, area.height() / pitch)),
                                 static_cast<std::uint64_t>(std::max(0.0, width_ / cellWidthNeeded())));
    const double cellWidth =
        std::floor(std::min(area.width() / static_cast<double>(part.columns), cellWidthNeeded() * 2.5));
    const QRectF grid(area.topLeft(), QSizeF(cellWidth * static_cast<double>(part.columns),
                                             pitch * static_cast<double>(part.rows)));
    const std::vector<trace::Contents> rows = readRows(part);
    const auto letters = static_cast<std::size_t>(std::max(4.0, (cellWidth - 2) / sheet_.letterWidth()));
    const bool isScalar = trace::isScalar(sheet_.trace.debugInfo.types[array_.elementType]);

    std::vector<std::pair<std::uint64_t, QString>> texts;
    qsizetype longest = 1;
    for (std::uint64_t cell = 0; cell < part.rows * part.columns; ++cell) {
        const std::uint64_t row = cell / part.columns, column = cell % part.columns;
        const std::uint64_t element = (part.firstRow + row) * rowLength_ + part.firstColumn + column;
        if (element >= array_.elementCount()) break;
        texts.emplace_back(element, qs(trace::formatValue(sheet_.trace, array_.elementType, rows[row],
                                                          column * array_.info.elementBytes, array_.frame,
                                                          isScalar ? letters : 4)));
        longest = std::max(longest, texts.back().second.size());
    }
    for (std::size_t cell = 0; cell < texts.size(); ++cell) {
        const auto& [element, text] = texts[cell];
        const std::size_t row = cell / part.columns, column = cell % part.columns;
        const QRectF rect(grid.left() + cellWidth * static_cast<double>(column),
                          grid.top() + pitch * static_cast<double>(row), cellWidth - 2, pitch - 2);
        const bool isWritten = uses_.contains(element) && (uses_.at(element) & Written) != 0;
        sheet_.picture.add(Picture::Cell{rect, text == "?" ? CellLook::Dashed : CellLook::Solid,
                                         text == "?" ? theme.faint
                                         : isWritten ? theme.fill(1)
                                                     : theme.well});
        const QFont font = sheet_.numberFont(cellWidth - 4, static_cast<std::size_t>(longest), isWritten);
        sheet_.number(rect, text, font, isWritten ? theme.onFill : text == "?" ? theme.muted : theme.text);
    }
    addAxes(grid, part);
    addHighlights(grid, part, false);
}

void ArrayGrid::addHeatMap(QRectF area) {
    const Theme& theme = sheet_.theme;
    takeTop(area, sheet_.px(axisHeight));
    takeLeft(area, sheet_.px(axisWidth));
    if (!isTwoDimensional_)
        rowLength_ = std::min(array_.elementCount(),
                              std::clamp<std::uint64_t>(std::bit_ceil(array_.elementCount() / 32), 32, 128));
    const auto mostRows = std::min(mostHeatMapSide, static_cast<std::uint64_t>(std::max(1.0, area.height())));
    const Part part = choosePart(area, mostRows, mostHeatMapSide);
    QRectF scale = takeRight(area, sheet_.px(18) + sheet_.captionWidth({"-8888.8", StepText::tr("unset")}),
                             sheet_.px(10));
    const auto columns = static_cast<int>(part.columns), rows = static_cast<int>(part.rows);
    const double height =
        std::max(1.0, std::floor(std::min({area.height() / rows, area.width() / columns, sheet_.px(28)})));
    const double width = std::max(1.0, std::floor(std::min(area.width() / columns, 2 * height)));
    const QRectF grid(area.topLeft(), QSizeF(width * columns, height * rows));

    const auto leaves = trace::leavesOf(sheet_.trace.debugInfo, array_.elementType, 1);
    if (leaves.empty()) return;
    std::vector<std::optional<double>> values;
    double low = INFINITY, high = -INFINITY;
    for (const trace::Contents& row : readRows(part)) {
        for (std::uint64_t column = 0; column < part.columns; ++column) {
            const auto value = values.emplace_back(trace::asNumber(trace::readScalar(
                sheet_.trace.debugInfo, leaves[0], row, column * array_.info.elementBytes)));
            if (!value || !std::isfinite(*value)) continue;
            low = std::min(low, *value);
            high = std::max(high, *value);
        }
    }
    const QColor cold = theme.faded(theme.ink(2)), hot = theme.ink(2);
    QImage image(columns, rows, QImage::Format_RGB32);
    for (int cell = 0; cell < columns * rows; ++cell) {
        const std::optional<double> value = values[cell];
        const double share = value && high > low ? (*value / 2 - low / 2) / (high / 2 - low / 2) : 0;
        image.setPixelColor(cell % columns, cell / columns,
                            !value                   ? theme.well
                            : !std::isfinite(*value) ? theme.bad
                                                     : mix(cold, hot, share));
    }
    sheet_.picture.add(Picture::Image{grid, image});

    scale.moveLeft(grid.right() + sheet_.px(14));
    const auto addKey = [&](const QColor& colour, const QStringList& wordings) {
        QRectF row = takeTop(scale, sheet_.px(16), sheet_.px(6));
        sheet_.picture.add(
            Picture::Cell{takeLeft(row, sheet_.px(14), sheet_.px(4)), CellLook::Solid, colour});
        row.setRight(area.right() + row.width() + sheet_.px(28));
        sheet_.label(row, wordings);
    };
    if (high > low) addKey(hot, {QString::number(high, 'g', 5), QString::number(high, 'g', 2)});
    if (high >= low) addKey(cold, {QString::number(low, 'g', 5), QString::number(low, 'g', 2)});
    if (std::ranges::count(values, std::optional<double>()) > 0) addKey(theme.well, {StepText::tr("unset")});
    addAxes(grid, part);
    addHighlights(grid, part, true);
}

void ArrayGrid::addAxes(const QRectF& grid, const Part& part) {
    if (array_.elementCount() == 1) return;
    const double width = grid.width() / static_cast<double>(part.columns),
                 height = grid.height() / static_cast<double>(part.rows);
    const QFont font = sizedFont(sheet_.theme.font(TextRole::CodeSmall), sheet_.theme.px(11), sheet_.theme);
    const auto every = [](double needed, double pitch) {
        return std::bit_ceil(static_cast<std::uint64_t>(std::ceil(needed / pitch)));
    };
    const bool isWrapped = !isTwoDimensional_ && rowCount() > 1;
    for (std::uint64_t column = 0; column < part.columns; column += every(2.3 * font.pixelSize(), width))
        sheet_.picture.add(
            Picture::Text{{grid.left() + width * static_cast<double>(column),
                           grid.top() - sheet_.px(axisHeight), width - 2, sheet_.px(axisHeight)},
                          (isWrapped ? "+" : "") + QString::number(part.firstColumn + column),
                          font,
                          sheet_.theme.muted});
    for (std::uint64_t row = 0; row < part.rows && rowCount() > 1;
         row += every(1.3 * font.pixelSize(), height))
        sheet_.number({grid.left() - sheet_.px(axisWidth), grid.top() + height * static_cast<double>(row),
                       sheet_.px(axisWidth), height - 2},
                      QString::number((part.firstRow + row) * (isWrapped ? rowLength_ : 1)), font,
                      sheet_.theme.muted);
}

void ArrayGrid::addHighlights(const QRectF& grid, const Part& part, bool isHeatMap) {
    const QSizeF pitch(grid.width() / static_cast<double>(part.columns),
                       grid.height() / static_cast<double>(part.rows));
    const auto rectOf = [&](std::uint64_t element) -> std::optional<QRectF> {
        const std::uint64_t row = element / rowLength_ - part.firstRow,
                            column = element % rowLength_ - part.firstColumn;
        if (row >= part.rows || column >= part.columns) return std::nullopt;
        return QRectF(grid.topLeft() + QPointF(pitch.width() * static_cast<double>(column),
                                               pitch.height() * static_cast<double>(row)),
                      isHeatMap ? pitch : pitch - QSizeF(2, 2));
    };
    for (const auto& [element, use] : uses_) {
        const std::optional<QRectF> rect = rectOf(element);
        if (rect && isHeatMap && (use & Written) != 0)
            sheet_.picture.add(Picture::Box{*rect, sheet_.theme.fill(1), sheet_.theme.ink(1)});
        if (rect && (use & Read) != 0)
            sheet_.picture.add(Picture::Box{*rect,
                                            {},
                                            sheet_.theme.accent,
                                            isHeatMap ? 0 : sheet_.px(3),
                                            std::min(sheet_.px(2), pitch.height() / 2)});
    }
    if (const auto element = sheet_.selection.element(); element && element->array == id_)
        if (const std::optional<QRectF> rect = rectOf(element->index))
            sheet_.picture.add(Picture::Ring{rect->adjusted(-1, -1, 1, 1)});
    sheet_.picture.targets.push_back(
        {grid, action::SelectFromGrid{id_,
                                      part.firstRow * rowLength_ + part.firstColumn,
                                      rowLength_,
                                      {static_cast<int>(part.columns), static_cast<int>(part.rows)}}});
}

}  // namespace warpglass::step

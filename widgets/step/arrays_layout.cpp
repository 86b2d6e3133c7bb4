#include <algorithm>
#include <cmath>

#include "core/trace/spaces.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/array_grid.hpp"
#include "widgets/step/layouts.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::step {
namespace {

constexpr double titleHeight = 20;

/// The selected element's, the user's choice, or else the one that was touched last.
trace::ArrayId arrayToShow(const Sheet& sheet, const std::vector<trace::ArrayId>& arrays) {
    const auto& all = sheet.trace.arrays;
    const auto element = sheet.selection.element();
    const auto access = sheet.selection.access();
    // Each block has its own copy of a shared array, at the same address.
    for (const std::optional<trace::ArrayId> wanted :
         {element ? std::optional(element->array) : std::nullopt, sheet.options.array,
          access ? std::optional(sheet.trace.accesses[*access].array) : std::nullopt})
        for (const trace::ArrayId id : arrays)
            if (wanted && all[*wanted].base == all[id].base) return id;
    const bool hasEnded = sheet.span == sheet.trace.endSpan();
    return std::ranges::max(arrays, {}, [&](trace::ArrayId id) {
        const auto timeOf = [&](trace::AccessId made) { return sheet.trace.accesses[made].time; };
        const auto next = std::ranges::lower_bound(all[id].accesses, sheet.span.end, {}, timeOf);
        const bool isGone =
            all[id].space == ptx::Space::Local || (hasEnded && all[id].space == ptx::Space::Shared);
        return std::pair(!isGone, next == all[id].accesses.begin() ? 0 : timeOf(*std::prev(next)) + 1);
    });
}

void addArrayTitle(Sheet& sheet, QRectF row, trace::ArrayId id, bool withLegend) {
    const trace::Array& array = sheet.trace.arrays[id];
    const QString name =
        qs(ptx::typeName(sheet.trace.debugInfo, array.elementType) + " " + trace::declarationOf(array));
    const QFont font = sheet.theme.boldFont(TextRole::CodeSmall);
    if (withLegend) {
        QRectF legend = takeRight(row, sheet.captionWidth({StepText::tr("read")}) +
                                           sheet.captionWidth({StepText::tr("written")}) + sheet.px(54));
        const auto addKey = [&](const Picture::Box& key, const QString& text) {
            Picture::Box box = key;
            box.rect = takeLeft(legend, sheet.px(16), sheet.px(5)).adjusted(0, sheet.px(2), 0, -sheet.px(2));
            sheet.picture.add(box);
            sheet.caption(takeLeft(legend, sheet.captionWidth({text}), sheet.px(12)), text);
        };
        addKey({{}, sheet.theme.well, sheet.theme.accent, sheet.px(3), sheet.px(2)}, StepText::tr("read"));
        addKey({{}, sheet.theme.fill(1), {}, sheet.px(3)}, StepText::tr("written"));
    }
    sheet.text(takeLeft(row, std::min(widthOf(name, font), row.width()), sheet.px(8)), name, font,
               sheet.theme.text);
    const bool isLocal = array.space == ptx::Space::Local;
    sheet.label(
        row,
        {isLocal
             ? StepText::tr("local to %1").arg(qs(trace::threadName(sheet.trace, sheet.selection.thread())))
             : StepText::tr("in %1").arg(qs(trace::spaceName(array.space)))});
}

/// Small arrays are best seen together. False if they do not all fit.
bool addAll(Sheet& sheet, const std::vector<trace::ArrayId>& arrays) {
    std::vector<ArrayGrid> grids;
    double height = 0;
    for (const trace::ArrayId id : arrays)
        height += grids.emplace_back(sheet, id, sheet.area.width(), std::nullopt).heightOfNumbers() +
                  sheet.px(titleHeight + 6);
    if (height > sheet.area.height()) return false;
    for (std::size_t index = 0; index < arrays.size(); ++index) {
        addArrayTitle(sheet, takeTop(sheet.area, sheet.px(titleHeight)), arrays[index], index == 0);
        if (sheet.trace.arrays[arrays[index]].elementCount() > 0)
            grids[index].addNumbers(takeTop(sheet.area, grids[index].heightOfNumbers(), sheet.px(6)));
    }
    return true;
}

/// The next length of row to offer: the array's divisors, and then its own shape again.
std::optional<std::uint64_t> nextRowLength(const trace::Array& array, std::optional<std::uint64_t> chosen) {
    const std::uint64_t count = array.elementCount();
    for (std::uint64_t length = chosen.value_or(3) + 1; length < count && length <= 4096; ++length)
        if (count % length == 0) return length;
    return std::nullopt;
}

void addArrayChips(Sheet& sheet, QRectF row, const std::vector<trace::ArrayId>& arrays,
                   std::optional<trace::ArrayId> shown) {
    const auto at = static_cast<std::size_t>(std::ranges::find(arrays, shown) - arrays.begin());
    const std::size_t first = at < arrays.size() && at > 3 ? at - 2 : 0;
    if (sheet.options.array || sheet.options.heatMap || sheet.options.rowLength)
        sheet.chipAtLeft(row, StepText::tr("any"), ChipLook::Plain, ViewOptions{});
    for (std::size_t index = first; index < arrays.size(); ++index)
        sheet.chipAtLeft(row, qs(sheet.trace.arrays[arrays[index]].info.name),
                         index == at ? ChipLook::Chosen : ChipLook::Plain,
                         ViewOptions{.array = arrays[index], .heatMap = sheet.options.heatMap});
}

void addOne(Sheet& sheet, QRectF tools, const std::vector<trace::ArrayId>& arrays) {
    const trace::ArrayId id = arrayToShow(sheet, arrays);
    const trace::Array& array = sheet.trace.arrays[id];
    addArrayTitle(sheet, takeTop(sheet.area, sheet.px(titleHeight), sheet.px(2)), id, true);
    if (array.elementCount() == 0) {
        addArrayChips(sheet, tools, arrays, id);
        return sheet.nothing(StepText::tr("This array has no room for even one element."));
    }
    ArrayGrid grid(sheet, id, sheet.area.width() - sheet.px(16), sheet.options.rowLength);
    const bool isHeatMap = sheet.options.heatMap.value_or(grid.isTwoDimensional() &&
                                                          grid.heightOfNumbers() > 2 * sheet.area.height());
    isHeatMap ? grid.addHeatMap(sheet.area) : grid.addNumbers(sheet.area);

    if (tools.isNull()) return;
    const auto& [scroll, chosenArray, heatMap, rowLength] = sheet.options;
    sheet.chipAtRight(tools, StepText::tr("heat map"), isHeatMap ? ChipLook::Chosen : ChipLook::Plain,
                      ViewOptions{{}, chosenArray, true, rowLength});
    sheet.chipAtRight(tools, StepText::tr("numbers"), isHeatMap ? ChipLook::Plain : ChipLook::Chosen,
                      ViewOptions{{}, chosenArray, false, rowLength});
    if (array.info.dimensions.size() < 2)
        sheet.chipAtRight(
            tools, StepText::tr("rows of %1 ›").arg(grid.rowLength()), ChipLook::Plain,
            ViewOptions{{},
                        id,
                        heatMap,
                        nextRowLength(array, rowLength ? rowLength : std::optional(grid.rowLength()))});
    addArrayChips(sheet, tools, arrays, id);
}

}  // namespace

void layOutArrays(Sheet& sheet) {
    const std::vector<trace::ArrayId> arrays =
        trace::arraysOf(sheet.trace, sheet.selection.thread(), sheet.span);
    if (arrays.empty()) return sheet.nothing(StepText::tr("This kernel has no arrays."));
    // An audience has no use for buttons.
    QRectF tools = isProjected() ? QRectF() : takeTop(sheet.area, sheet.px(24), sheet.px(6));
    if (const auto element = sheet.selection.element())
        layOutHistory(sheet, takeBottom(sheet.area, sheet.px(isProjected() ? 90 : 84), sheet.px(4)),
                      *element);
    const bool mayShowAll =
        !sheet.options.array && !sheet.options.heatMap.value_or(false) && !sheet.options.rowLength;
    if (!mayShowAll || !addAll(sheet, arrays)) return addOne(sheet, tools, arrays);
    if (tools.isNull()) return;
    sheet.chipAtRight(tools, StepText::tr("heat map"), ChipLook::Plain, ViewOptions{.heatMap = true});
    sheet.label(tools, {StepText::tr("Pick an element to see who wrote it and who read it.")});
}

}  // namespace warpglass::step

#include "widgets/step/access_header.hpp"

#include <algorithm>

#include "core/base/say.hpp"
#include "core/trace/contents.hpp"
#include "core/trace/subscript.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/lane_columns.hpp"

namespace warpglass::step {
namespace {

double marginWidth(const Sheet& sheet) {
    return sheet.captionWidth({StepText::tr("thread"), StepText::tr("index"), StepText::tr("sectors"),
                               StepText::tr("bytes"), StepText::tr("bank"),
                               StepText::tr("pass %1").arg(32)}) +
           sheet.px(2);
}

constexpr std::size_t mostAccessChips = 6;

bool goesTo(const trace::Trace& trace, trace::AccessId id, ptx::Space space) {
    const trace::Access& access = trace.accesses[id];
    return trace.arrays[access.array].space == space && access.kind != trace::AccessKind::Texture;
}

/// The selected warp's nearest access to `space`: the latest so far or, if `ahead`, the next.
std::optional<trace::AccessId> nearestAccess(const Sheet& sheet, ptx::Space space, bool ahead) {
    const auto& all = sheet.trace.accesses;
    const std::int64_t next =
        std::ranges::lower_bound(all, sheet.span.end, {}, &trace::Access::time) - all.begin();
    const trace::WarpId warp = sheet.selection.warp();
    for (std::int64_t at = ahead ? next : next - 1; at >= 0 && at < std::ssize(all); at += ahead ? 1 : -1)
        if (const auto id = static_cast<trace::AccessId>(at);
            goesTo(sheet.trace, id, space) && sheet.trace.warpAt(all[id].time) == warp)
            return id;
    return std::nullopt;
}

action::GoToAccess goTo(const Sheet& sheet, trace::AccessId id) {
    return {id, sheet.selection.thread()};
}

void addNone(Sheet& sheet, ptx::Space space) {
    const std::optional<trace::AccessId> next = nearestAccess(sheet, space, true);
    const QString warp = qs(capitalised(trace::warpName(sheet.trace, sheet.selection.warp())));
    sheet.nothing((next ? StepText::tr("%1 has not touched %2 yet.") : StepText::tr("%1 never touches %2."))
                      .arg(warp, qs(trace::spaceName(space))));
    if (!next) return;
    const QString offer = StepText::tr("Go to its first access, on line %1")
                              .arg(sheet.trace.lineAt(sheet.trace.accesses[*next].time).line);
    const double width = sheet.chipWidth(offer);
    sheet.chip({sheet.area.center() + QPointF(-width / 2, sheet.px(22)), QSizeF(width, sheet.px(28))}, offer,
               ChipLook::Chosen, goTo(sheet, *next));
}

void addTitle(Sheet& sheet, const trace::Access& access, ptx::Space space) {
    const trace::Subscript subscript = trace::subscriptOf(sheet.trace, access);
    const QString warp = QString::number(sheet.trace.warps[sheet.trace.warpAt(access.time)].index);
    QString title = StepText::tr("Warp %1 %2").arg(warp, qs(trace::accessLabel(access.kind, subscript.text)));

    QString values;
    for (const trace::Subscript::Term& term : subscript.terms)
        if (term.isUniform && term.name.find('.') == std::string::npos)
            values +=
                QString(", %1 = %2").arg(qs(term.name)).arg(term.values[emulator::firstLane(access.lanes)]);
    if (access.time < sheet.span.first)
        title = StepText::tr("Earlier, on line %1: %2").arg(sheet.trace.lineAt(access.time).line).arg(title);
    const QString whole = StepText::tr("%1 in %2").arg(title, qs(trace::spaceName(space))) + values;
    const bool fits = widthOf(whole, sheet.theme.font(TextRole::Heading)) <= sheet.area.width();
    sheet.heading(fits ? whole : title + values);
}

/// A line often makes several accesses. One chip for each lets the user look at them in turn.
void addChips(Sheet& sheet, trace::AccessId shown) {
    std::vector<trace::AccessId> ids = sheet.trace.accessesIn(sheet.span);
    std::erase_if(ids, [&](trace::AccessId id) {
        const trace::Array& array = sheet.trace.arrays[sheet.trace.accesses[id].array];
        return !array.isVisible || array.space == ptx::Space::Local;
    });
    const auto at = static_cast<std::size_t>(std::ranges::find(ids, shown) - ids.begin());
    if (ids.size() < 2 || at == ids.size()) return;
    QRectF row = takeBottom(sheet.area, sheet.px(24), sheet.px(6));
    sheet.caption(takeLeft(row, sheet.captionWidth({StepText::tr("This line")}), sheet.px(8)),
                  StepText::tr("This line"));
    const std::size_t first = ids.size() <= mostAccessChips ? 0 : std::max<std::size_t>(at, 1) - 1;
    const auto labelOf = [&](std::size_t index, bool isBrief) {
        const trace::Access& access = sheet.trace.accesses[ids[index]];
        return qs(trace::accessLabel(access.kind, isBrief ? sheet.trace.arrays[access.array].info.name
                                                          : trace::subscriptOf(sheet.trace, access).text));
    };
    const std::size_t end = std::min(ids.size(), first + mostAccessChips);
    double width = 0;
    for (std::size_t index = first; index < end; ++index)
        width += sheet.chipWidth(labelOf(index, false)) + sheet.px(5);
    const bool isBrief = width > row.width();
    for (std::size_t index = first; index < end; ++index)
        sheet.chipAtLeft(row, labelOf(index, isBrief), index == at ? ChipLook::Chosen : ChipLook::Plain,
                         action::SelectAccess{ids[index]});
}

void addLanes(Sheet& sheet, AccessHeader& header) {
    const trace::Access& access = *header.access;
    const trace::WarpId warp = sheet.trace.warpAt(access.time);
    const trace::Array& array = sheet.trace.arrays[access.array];
    const trace::Row offsets = trace::offsetsOf(sheet.trace, access);
    LaneTexts indices;
    emulator::forEachLane(access.lanes, [&](std::uint32_t lane) {
        indices[lane] = QString::number(offsets[lane] / array.info.elementBytes);
    });
    const LaneColumns columns(sheet, sheet.area, warp, access.lanes, header.lane,
                              std::ranges::max(indices, {}, &QString::size).size());
    sheet.caption(marginBeside(sheet, columns.addThreads(sheet.area, access.lanes)), StepText::tr("thread"));
    sheet.caption(marginBeside(sheet, columns.addValues(sheet.area, Qt::TopEdge, indices, access.lanes)),
                  StepText::tr("index"));
    columns.addRuler(sheet.area, Qt::TopEdge, access.lanes);
    emulator::forEachLane(access.lanes, [&](std::uint32_t lane) {
        header.feet[lane] = {columns.centreOf(lane), sheet.area.top()};
    });
}

}  // namespace

std::optional<AccessHeader> addAccessHeader(Sheet& sheet, ptx::Space space) {
    std::optional<trace::AccessId> id = sheet.selection.access();
    if (!id || !goesTo(sheet.trace, *id, space) ||
        sheet.trace.warpAt(sheet.trace.accesses[*id].time) != sheet.selection.warp())
        id = nearestAccess(sheet, space, false);
    if (!id) {
        addNone(sheet, space);
        return std::nullopt;
    }
    AccessHeader header{.access = &sheet.trace.accesses[*id]};
    const trace::LaneMask lanes = header.access->lanes;
    header.lane = emulator::hasLane(lanes, sheet.selection.lane()) ? sheet.selection.lane()
                                                                   : emulator::firstLane(lanes);
    addTitle(sheet, *header.access, space);
    addChips(sheet, *id);
    takeLeft(sheet.area, marginWidth(sheet));
    takeRight(sheet.area, sheet.px(10));
    addLanes(sheet, header);
    return header;
}

QRectF marginBeside(const Sheet& sheet, const QRectF& row) {
    return {0, row.top(), marginWidth(sheet), row.height()};
}

}  // namespace warpglass::step

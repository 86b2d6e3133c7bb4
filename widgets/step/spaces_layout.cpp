#include <algorithm>
#include <cmath>

#include "core/base/say.hpp"
#include "core/trace/access_pattern.hpp"
#include "core/trace/contents.hpp"
#include "core/trace/spaces.hpp"
#include "core/trace/wording.hpp"
#include "widgets/step/layouts.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::step {
namespace {

using trace::Home;

struct HomeWords {
    QString name;
    QString cost;
};

HomeWords wordsFor(Home home) {
    switch (home) {
        case Home::Registers: return {StepText::tr("Registers"), StepText::tr("on chip, fastest")};
        case Home::Local: return {StepText::tr("Local"), StepText::tr("in DRAM, slow")};
        case Home::Shared: return {StepText::tr("Shared"), StepText::tr("on chip, fast")};
        case Home::Global: return {StepText::tr("Global"), StepText::tr("in DRAM, slow")};
        case Home::Constant: return {StepText::tr("Constant"), StepText::tr("64 KiB, read-only, cached")};
        case Home::Texture: break;
    }
    return {StepText::tr("Texture"), StepText::tr("read-only, 2D cache")};
}

/// Draws an owner's frame around `rect`, and gives what is inside.
QRectF addOwner(Sheet& sheet, QRectF rect, const QString& name, const QString& lifetime, const QColor& ink) {
    sheet.picture.add(Picture::Box{rect, {}, ink, sheet.px(8), 1.5});
    rect.adjust(sheet.px(7), sheet.px(3), -sheet.px(7), -sheet.px(6));
    QRectF title = takeTop(rect, sheet.px(18), sheet.px(2));
    const QFont font = sheet.theme.boldFont(TextRole::Caption);
    sheet.text(takeLeft(title, std::min(widthOf(name, font), title.width()), sheet.px(8)), name, font, ink);
    // With little room, the first half says most.
    sheet.label(title, {lifetime, lifetime.section(';', 0, 0), lifetime.section(',', 0, 0)});
    return rect;
}

void addHome(Sheet& sheet, QRectF rect, Home home, std::vector<trace::Resident> residents) {
    const Theme& theme = sheet.theme;
    const auto isUsed = [](const trace::Resident& resident) { return resident.isRead || resident.isWritten; };
    const bool isLit = std::ranges::any_of(residents, isUsed);
    sheet.picture.add(Picture::Box{rect, isLit ? theme.accentFill : theme.window,
                                   isLit ? theme.accent : QColor(), sheet.px(6), sheet.px(2)});
    rect.adjust(sheet.px(7), sheet.px(3), -sheet.px(5), -sheet.px(2));
    QRectF title = takeTop(rect, sheet.px(18), sheet.px(2));
    const HomeWords words = wordsFor(home);
    const QFont font = theme.boldFont(TextRole::Caption);
    const QFont small = sizedFont(theme.font(TextRole::Caption), theme.px(12), theme);
    sheet.text(takeLeft(title, widthOf(words.name, font), sheet.px(6)), words.name, font, theme.text);
    if (widthOf(words.cost, small) > title.width() && rect.height() >= sheet.px(62))
        title = takeTop(rect, small.pixelSize() + sheet.px(2), sheet.px(3));
    sheet.label(title, {words.cost, words.cost.section(',', 0, 1), words.cost.section(',', 0, 0)}, small,
                theme.muted);

    // What the step uses must be among those that fit.
    const double height = sheet.px(20), gap = sheet.px(3);
    double needed = 0;
    for (const trace::Resident& resident : residents)
        needed += sheet.chipWidth(qs(resident.label)) + sheet.px(30);
    if (needed > rect.width() * std::floor((rect.height() + gap) / (height + gap)))
        std::ranges::stable_partition(residents, isUsed);
    QRectF row;
    for (const trace::Resident& resident : residents) {
        const QString use = !resident.array || !isUsed(resident) ? "%1"
                            : !resident.isWritten                ? StepText::tr("%1: read")
                            : resident.isRead                    ? StepText::tr("%1: updated")
                                                                 : StepText::tr("%1: written");
        QString text = use.arg(qs(resident.label));
        if (sheet.chipWidth(text) > rect.width()) text = qs(resident.label);
        const double width = std::min(sheet.chipWidth(text), rect.width());
        if (width > row.width() && rect.height() < height)
            return sheet.label(row.adjusted(0, 0, sheet.px(8), 0), {"…"});
        if (width > row.width()) row = takeTop(rect, height, gap);
        sheet.chip(takeLeft(row, width, gap), text, isUsed(resident) ? ChipLook::Lit : ChipLook::Plain);
    }
}

/// Each lane, with the number of the read that serves it.
void addConstantReads(Sheet& sheet, QRectF area, const trace::Access& access) {
    const auto groups = trace::lanesByAddress(trace::offsetsOf(sheet.trace, access), access.lanes);
    const bool isBroadcast = groups.size() == 1;
    const QColor ink = isBroadcast ? sheet.theme.good : sheet.theme.bad;
    const QString name = qs(sheet.trace.arrays[access.array].info.name);
    const QStringList wordings =
        isBroadcast
            ? QStringList{StepText::tr("One broadcast of %1 serves every lane").arg(name),
                          StepText::tr("One broadcast")}
            : QStringList{StepText::tr("The lanes are served from %1 by %2 reads, one after the other")
                              .arg(name)
                              .arg(groups.size()),
                          StepText::tr("%1 reads, one after the other").arg(groups.size())};
    sheet.label(takeTop(area, sheet.px(18), sheet.px(2)), wordings, sheet.theme.boldFont(TextRole::Caption),
                ink);
    const trace::Warp& warp = sheet.trace.warps[sheet.trace.warpAt(access.time)];
    for (std::size_t read = 0; read < groups.size(); ++read) {
        emulator::forEachLane(groups[read], [&](std::uint32_t lane) {
            const QRectF cell = columnOf(area, lane, lanesPerWarp, 2);
            sheet.picture.add(Picture::Box{cell,
                                           read == 0 ? ink : mix(sheet.theme.card, ink, 0.24),
                                           {},
                                           isBroadcast ? cell.width() / 2 : sheet.px(3)});
            if (sheet.fitsNumber(cell.width() + 1, std::to_string(read + 1).size()))
                sheet.number(cell, QString::number(read + 1), sheet.numberFont(cell.width() - 2, 2, true),
                             read == 0 ? sheet.theme.onStrong : sheet.theme.text);
            sheet.picture.targets.push_back({cell, action::SelectThread{warp.thread(lane)}});
        });
    }
}

}  // namespace

void layOutSpaces(Sheet& sheet) {
    const trace::ThreadId thread = sheet.selection.thread();
    const auto residents = trace::residentsOf(sheet.trace, thread, sheet.span);
    const auto home = [&](const QRectF& rect, Home which) {
        addHome(sheet, rect, which, residents[static_cast<std::size_t>(which)]);
    };
    if (const auto id = sheet.selection.access();
        id && sheet.trace.arrays[sheet.trace.accesses[*id].array].space == ptx::Space::Constant)
        addConstantReads(sheet, takeBottom(sheet.area, sheet.px(40), sheet.px(4)), sheet.trace.accesses[*id]);

    const Dim3 grid = sheet.trace.config.grid;
    const double gap = sheet.px(6);
    QRectF device =
        addOwner(sheet, sheet.area, StepText::tr("Device"),
                 StepText::tr("shared by all threads, kept between launches; one L2 cache for all"),
                 sheet.theme.gridInk);
    QRectF block =
        addOwner(sheet, takeLeft(device, std::round(device.width() * 0.6), gap),
                 StepText::tr("Block ") + qs(describe(unflatten(thread.block, grid), grid)),
                 StepText::tr("lasts as long as the block; its SM has an L1 cache"), sheet.theme.blockInk);
    home(takeBottom(block, std::max(sheet.px(46), std::round(block.height() * 0.27)), gap), Home::Shared);
    QRectF own = addOwner(sheet, block, qs(capitalised(trace::threadName(sheet.trace, thread))),
                          StepText::tr("private; lasts as long as the thread"), sheet.theme.text);
    const bool isTall = own.height() > own.width() * 0.6;
    home(isTall ? takeBottom(own, std::round(own.height() * 0.4), gap)
                : takeRight(own, std::round(own.width() * 0.44), gap),
         Home::Local);
    home(own, Home::Registers);

    home(takeBottom(device, std::max(sheet.px(46), std::round(device.height() * 0.2)), gap), Home::Texture);
    home(takeBottom(device, std::round(device.height() / 2), gap), Home::Constant);
    home(device, Home::Global);
}

}  // namespace warpglass::step

#include <algorithm>
#include <cmath>

#include "core/trace/access_pattern.hpp"
#include "widgets/step/access_header.hpp"
#include "widgets/step/layouts.hpp"
#include "widgets/theme/projector.hpp"

namespace warpglass::step {
namespace {

using trace::bankCount;
using Use = trace::BankPattern::Use;

class BanksLayout {
public:
    BanksLayout(Sheet& sheet, const AccessHeader& header)
        : sheet_(sheet),
          theme_(sheet.theme),
          header_(header),
          pattern_(trace::banksOf(sheet.trace, *header.access)) {
        for (const Use& use : pattern_.uses) {
            ++wordsOfBank_[use.bank];
            if (!emulator::hasLane(use.lanes, header.lane)) continue;
            litPass_ = use.pass;
            litBank_ = use.bank;
        }
        labels_ = takeBottom(sheet.area, sheet.px(18), sheet.px(3));
        pitch_ = std::max(
            1.0, std::floor(std::min(sheet.px(28), (sheet.area.height() - sheet.px(52)) / pattern_.passes)));
        // With few passes the links would be needlessly long, so there is room for a legend.
        if (sheet.area.height() - pitch_ * pattern_.passes > sheet.px(110)) {
            legend_ = labels_;
            labels_ = takeBottom(sheet.area, sheet.px(28)).adjusted(0, sheet.px(3), 0, -sheet.px(7));
        }
        grid_ = takeBottom(sheet.area, pitch_ * pattern_.passes);
    }

    void add() {
        for (const bool isLit : {false, true})
            for (const Use& use : pattern_.uses)
                if ((use.pass == litPass_) == isLit) addLinks(use);
        addEmptyGrid();
        for (const Use& use : pattern_.uses) addUse(use);
        addPassLabels();
        addBankLabels();
        if (!legend_.isNull()) addLegend();
    }

private:
    static bool isBroadcast(const Use& use) { return emulator::countLanes(use.lanes) > 1; }
    bool conflicts(const Use& use) const {
        return header_.access->cost > header_.access->leastCost && wordsOfBank_[use.bank] > 1;
    }
    bool isShared(const Use& use) const { return isBroadcast(use) && !header_.access->writes(); }
    QColor inkOf(const Use& use) const {
        return conflicts(use) ? theme_.bad : isShared(use) ? theme_.good : theme_.accent;
    }

    QRectF rowOf(std::uint32_t pass) const {
        return {grid_.left(), grid_.top() + pitch_ * pass, grid_.width(),
                pitch_ - (pitch_ > sheet_.px(10) ? 2
                          : pitch_ > 2           ? 1
                                                 : 0)};
    }

    void addLinks(const Use& use) {
        // A wide access has a link to its first word only.
        if (header_.access->bytes > 4 && use.offset % header_.access->bytes != 0) return;
        const QPointF to(columnOf(grid_, use.bank, bankCount, 2).center().x(), grid_.top() - 1);
        const bool isLit = use.pass == litPass_;
        emulator::forEachLane(use.lanes, [&](std::uint32_t lane) {
            const double width = lane == header_.lane ? 3 : !isLit ? 1 : pattern_.passes > 1 ? 2 : 1.2;
            sheet_.link(header_.feet[lane], to, isLit ? inkOf(use) : theme_.faint, width);
        });
    }

    void addEmptyGrid() {
        for (std::uint32_t bank = 0; bank < bankCount; ++bank)
            for (std::uint32_t pass = 0; pass < pattern_.passes; ++pass)
                sheet_.picture.add(
                    Picture::Cell{columnOf(rowOf(pass), bank, bankCount, 2), CellLook::Solid, theme_.well});
    }

    void addUse(const Use& use) {
        const QRectF rect = columnOf(rowOf(use.pass), use.bank, bankCount, 2);
        const bool isLit = use.pass == litPass_;
        const QColor fill = isLit ? inkOf(use) : mix(theme_.card, inkOf(use), isProjected() ? 0.24 : 0.35);
        // A broadcast is round, and says how many lanes it serves.
        const double radius = isShared(use) ? std::min(rect.width(), rect.height()) / 2
                                            : std::min(sheet_.px(3), rect.height() / 6);
        sheet_.picture.add(Picture::Box{rect, fill, {}, radius});
        const QString label = QString::number(isShared(use) ? emulator::countLanes(use.lanes) : use.pass + 1);
        if (rect.height() >= std::max(sheet_.px(12), sheet_.leastNumberPixels()) &&
            sheet_.fitsNumber(rect.width() + 1, label.size())) {
            const QFont font = sheet_.numberFont(std::min(rect.width(), rect.height() * 1.1), 2, true);
            sheet_.picture.add(Picture::Text{rect, label, font, isLit ? theme_.onStrong : theme_.text});
        }
        const trace::Warp& warp = sheet_.trace.warps[sheet_.trace.warpAt(header_.access->time)];
        sheet_.picture.targets.push_back(
            {rect, action::SelectThread{warp.thread(emulator::firstLane(use.lanes))}});
    }

    void addPassLabels() {
        const QFont font = sizedFont(theme_.font(TextRole::Caption), theme_.px(13), theme_);
        const double height = font.pixelSize() + 1;
        const bool allFit = pitch_ >= height;
        for (std::uint32_t pass = 0; pass < pattern_.passes; ++pass) {
            QRectF row = marginBeside(sheet_, rowOf(pass));
            const bool isLast = pass == pattern_.passes - 1;
            if (!allFit && !isLast && (pass > 0 || grid_.height() < 1.6 * height)) continue;
            if (!allFit && isLast) row.setTop(row.bottom() - height);
            sheet_.text(row, StepText::tr("pass %1").arg(pass + 1), font,
                        pass == litPass_ ? theme_.text : theme_.muted);
        }
    }

    void addBankLabels() {
        sheet_.caption(marginBeside(sheet_, labels_), StepText::tr("bank"));
        const double pitch = labels_.width() / bankCount;
        const std::size_t every = sheet_.columnsForNumber(pitch, 2);
        for (std::uint32_t bank = 0; bank < bankCount; ++bank) {
            if (bank % every != litBank_ % every) continue;
            const bool isUsed = wordsOfBank_[bank] > 0;
            sheet_.picture.add(
                Picture::Text{columnOf(labels_, bank, bankCount, 2), QString::number(bank),
                              sheet_.numberFont(pitch * static_cast<double>(every) - 5, 2, isUsed),
                              isUsed ? theme_.text : theme_.muted});
        }
    }

    void addLegend() {
        QList<LegendEntry> entries;
        const auto& uses = pattern_.uses;
        if (std::ranges::any_of(uses, [&](const Use& use) { return conflicts(use); }))
            entries.append(
                {CellLook::Solid, theme_.bad, StepText::tr("conflict: a bank serves one word a pass")});
        if (std::ranges::any_of(uses, [&](const Use& use) { return isShared(use); }))
            entries.append(
                {CellLook::Solid, theme_.good, StepText::tr("round: a broadcast to that many lanes")});
        if (entries.isEmpty())
            entries.append({CellLook::Solid, theme_.accent,
                            StepText::tr("a word is 4 bytes, and its bank is its number modulo 32")});
        sheet_.picture.add(Picture::Legend{legend_.adjusted(-legend_.left(), 0, 0, 0), entries});
    }

    Sheet& sheet_;
    const Theme& theme_;
    const AccessHeader& header_;
    trace::BankPattern pattern_;
    std::array<std::uint32_t, bankCount> wordsOfBank_{};
    std::uint32_t litPass_ = 0, litBank_ = 0;  ///< Those that serve the selected lane.
    double pitch_ = 0;
    QRectF grid_, labels_, legend_;
};

}  // namespace

void layOutSharedMemory(Sheet& sheet) {
    if (const auto header = addAccessHeader(sheet, ptx::Space::Shared)) BanksLayout(sheet, *header).add();
}

}  // namespace warpglass::step

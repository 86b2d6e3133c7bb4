#include "core/analysis/access_history.hpp"

namespace warpglass::analysis {
namespace {

constexpr std::uint32_t lastLine = (1U << 18) - 1;

template <class Cell>
void spreadOverBytes(std::unique_ptr<Cell[]>& cells, std::uint32_t shift) {
    if (!cells) return;
    auto spread = std::make_unique<Cell[]>(HistoryPage::bytes);
    for (std::uint32_t i = 0; i < HistoryPage::bytes; ++i) spread[i] = cells[i >> shift];
    cells = std::move(spread);
}

}  // namespace

AccessRecord AccessRecord::of(Epoch epoch, Touch touch, emulator::Site site) {
    return {epoch.block,          epoch.time,
            epoch.thread & 1023U, static_cast<std::uint32_t>(touch) & 7U,
            site.inLibrary,       (site.line <= lastLine ? site.line : 0) & lastLine};
}

void HistoryPage::refine() {
    spreadOverBytes(writes_, shift_);
    spreadOverBytes(witnesses_, shift_);
    shift_ = 0;
}

}  // namespace warpglass::analysis

#include "widgets/program/program_selection.hpp"

#include <algorithm>

namespace warpglass {

ProgramSelection::ProgramSelection(QObject* parent) : QObject(parent) {
    setTimeline(nullptr);
}

void ProgramSelection::setTimeline(std::shared_ptr<const timeline::Timeline> next) {
    timeline_ = next ? std::move(next) : std::make_shared<const timeline::Timeline>();
    chart_ = replay::chartOf(*timeline_);
    moment_ = replay::momentAt(*timeline_, step(), paging_);
    emit timelineChanged();
    emit changed();
}

void ProgramSelection::moveTo(std::int64_t wanted) {
    const auto next = static_cast<std::uint32_t>(std::clamp<std::int64_t>(wanted, 0, lastStep()));
    if (next == step()) return;
    moment_ = replay::momentAt(*timeline_, next, paging_);
    emit changed();
}

void ProgramSelection::setPaging(replay::Paging paging) {
    if (std::exchange(paging_, paging) == paging) return;
    moment_ = replay::momentAt(*timeline_, step(), paging_);
    emit changed();
}

}  // namespace warpglass

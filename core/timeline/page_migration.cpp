#include "core/timeline/page_migration.hpp"

#include <algorithm>

namespace warpglass::timeline {
namespace {

/// 256 GiB. It also bounds what a damaged recording can ask for.
constexpr std::uint64_t mostPages = std::uint64_t{1} << 22;

std::uint64_t pagesIn(std::uint64_t bytes) {
    return std::min(mostPages, (bytes + managedPageBytes - 1) / managedPageBytes);
}

void bringPages(PageState& state, Migration move, const std::vector<Range>& bytes) {
    const auto found = state.places.find(move.buffer);
    if (found == state.places.end()) return;
    std::vector<PagePlace>& places = found->second;
    for (const Range range : bytes) {
        const std::uint64_t end = std::min<std::uint64_t>(pagesIn(range.end), places.size());
        for (std::uint64_t page = range.begin / managedPageBytes; page < end; ++page) {
            const PagePlace before = std::exchange(places[page], move.to);
            if (before == move.to || before == PagePlace::Untouched) continue;
            move.pages.append({page, page + 1});
            ++move.pageCount;
        }
    }
    if (move.pageCount > 0) state.migrations.push_back(std::move(move));
}

void migrateFor(const Timeline& timeline, std::size_t index, MigrationModel model, PageState& state) {
    using Cause = Migration::Cause;
    const Event& event = timeline.events[index];
    const auto meet = [&](BufferId id) {
        if (timeline.buffers[id].space == Space::Managed)
            state.places.try_emplace(id, pagesIn(timeline.buffers[id].bytes), PagePlace::Untouched);
    };
    if (event.buffer) meet(*event.buffer);
    for (const Use& use : event.uses) meet(use.buffer);
    if (event.kind == EventKind::Free && event.buffer) state.places.erase(*event.buffer);
    for (const BufferId id : event.gone) state.places.erase(id);

    if (model == MigrationModel::AtLaunch && event.kind == EventKind::Prefetch) return;
    if (model == MigrationModel::AtLaunch && event.kind == EventKind::Launch && event.work)
        for (const auto& [id, places] : state.places)
            bringPages(state, {index, id, PagePlace::Device, Cause::Launch},
                       {{0, timeline.buffers[id].bytes}});
    // A copy reaches pages where they are.
    if (event.kind == EventKind::Copy) return;
    const bool toHost = event.kind == EventKind::HostAccess || event.towardsHost;
    for (const Use& use : event.uses)
        bringPages(state,
                   {index, use.buffer, toHost ? PagePlace::Host : PagePlace::Device,
                    event.kind == EventKind::Prefetch ? Cause::Prefetch : Cause::Fault},
                   use.ranges);
}

}  // namespace

std::uint64_t PageState::pagesMoved(PagePlace to) const {
    std::uint64_t count = 0;
    for (const Migration& move : migrations) count += move.to == to ? move.pageCount : 0;
    return count;
}

std::uint64_t PageState::pagesMoved(PagePlace to, Migration::Cause cause) const {
    std::uint64_t count = 0;
    for (const Migration& move : migrations)
        count += move.to == to && move.cause == cause ? move.pageCount : 0;
    return count;
}

PageState pagesAfter(const Timeline& timeline, std::size_t event, MigrationModel model) {
    PageState state;
    for (std::size_t i = 0; i <= event && i < timeline.events.size(); ++i)
        migrateFor(timeline, i, model, state);
    return state;
}

}  // namespace warpglass::timeline

#include "core/launch/noted_launch.hpp"

#include <algorithm>

namespace warpglass {
namespace {

// 8 MiB, which is several screens full.
constexpr std::size_t mostNotesKept = 1 << 18;

}  // namespace

bool fitsThreadNotes(const Mapping& mapping, std::uint16_t mostTrips) {
    if (mapping.elements() > INT64_MAX) return false;
    if (mapping.indexing() == Indexing::Cartesian) return true;
    return mapping.threads() <= INT64_MAX && mapping.workOf({}).count <= mostTrips;
}

NotedLaunch::NotedLaunch(LaunchSetup setup, Origin origin, std::uint32_t threadsPerFetch)
    : LaunchRecord(std::move(setup)),
      origin_(origin),
      blocksPerFetch_(std::max(1U, threadsPerFetch / mapping().threadsPerBlock())) {}

ThreadRecord NotedLaunch::thread(ThreadId id) const {
    const ThreadNote* noted = note(id);
    if (noted == nullptr) return LaunchRecord::thread(id);
    return {{noted->blockX, noted->blockY, noted->blockZ},
            {noted->threadX, noted->threadY, noted->threadZ},
            noted->warp,
            noted->lane,
            {noted->firstElement, noted->elements}};
}

const ThreadNote* NotedLaunch::note(ThreadId id) const {
    if (failed_) return nullptr;
    const std::uint64_t firstBlock = id.block - id.block % blocksPerFetch_;
    auto found = fetched_.find(firstBlock);
    if (found == fetched_.end()) {
        if (notesKept_ > mostNotesKept) {
            fetched_.clear();
            notesKept_ = 0;
        }
        const std::uint64_t blocks =
            std::min<std::uint64_t>(blocksPerFetch_, mapping().blocks() - firstBlock);
        std::vector<ThreadNote> notes(blocks * mapping().threadsPerBlock());
        failed_ = !fetch(firstBlock, notes);
        if (failed_) return nullptr;
        notesKept_ += notes.size();
        found = fetched_.emplace(firstBlock, std::move(notes)).first;
    }
    return &found->second[(id.block - firstBlock) * mapping().threadsPerBlock() + id.thread];
}

}  // namespace warpglass

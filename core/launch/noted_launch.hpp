#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "core/launch/launch_record.hpp"
#include "core/launch/thread_note.hpp"

namespace warpglass {

/// Whether the recording kernels can run this launch: their indices have 64 bits, and no thread may loop more
/// than `mostTrips` times.
bool fitsThreadNotes(const Mapping& mapping, std::uint16_t mostTrips);

/// A launch whose threads really ran. Their notes are fetched as they are asked for, and only the recent ones
/// are kept. If a fetch fails, the record falls back on the model, and its origin() says so.
class NotedLaunch : public LaunchRecord {
public:
    Origin origin() const final { return failed_ ? Origin::Modelled : origin_; }
    ThreadRecord thread(ThreadId id) const final;

protected:
    /// Each fetch takes whole blocks, and about `threadsPerFetch` threads.
    NotedLaunch(LaunchSetup setup, Origin origin, std::uint32_t threadsPerFetch);

    const ThreadNote* note(ThreadId id) const;
    /// Fills `notes` with those of the blocks from `firstBlock` on.
    virtual Result<void> fetch(std::uint64_t firstBlock, std::span<ThreadNote> notes) const = 0;

private:
    Origin origin_;
    std::uint32_t blocksPerFetch_;
    mutable std::unordered_map<std::uint64_t, std::vector<ThreadNote>> fetched_;  ///< By first block.
    mutable std::size_t notesKept_ = 0;
    mutable bool failed_ = false;
};

}  // namespace warpglass

#include "core/analysis/undo_log.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

namespace warpglass::analysis {

UndoLog::UndoLog(emulator::Allocation& allocation)
    : allocation_(allocation), states_(zeroedArray<State>(allocation.info.bytes / pageBytes + 1)) {}

UndoLog::Contents UndoLog::Contents::of(std::span<const std::uint8_t> page) {
    if (std::memcmp(page.data(), page.data() + 1, page.size() - 1) == 0) return {{}, page.front()};
    return {{page.begin(), page.end()}};
}

void UndoLog::Contents::copyTo(std::span<std::uint8_t> page) const {
    if (bytes.empty()) std::ranges::fill(page, repeated);
    std::ranges::copy(bytes, page.begin());
}

std::span<std::uint8_t> UndoLog::pageAt(std::uint8_t* contents, std::uint64_t offset) const {
    return {contents + offset,
            static_cast<std::size_t>(std::min(pageBytes, allocation_.info.bytes - offset))};
}

void UndoLog::savePage(std::uint64_t page) {
    std::atomic<State>& state = atomically(states_[page]);
    for (State seen = State::Untouched; !state.compare_exchange_weak(seen, State::BeingSaved);
         seen = State::Untouched) {
        if (seen == State::Saved) return;
        std::this_thread::yield();
    }
    try {
        Page saved{page * pageBytes, Contents::of(pageAt(allocation_.data, page * pageBytes))};
        if (allocation_.written) saved.marks = Contents::of(pageAt(allocation_.written.get(), saved.offset));
        const std::lock_guard lock(mutex_);
        pages_.push_back(std::move(saved));
    } catch (const std::bad_alloc&) {
        state = State::Untouched;  // Other threads would wait for it for ever.
        throw;
    }
    state = State::Saved;
}

void UndoLog::restore() const {
    for (const Page& page : pages_) {
        page.data.copyTo(pageAt(allocation_.data, page.offset));
        if (allocation_.written) page.marks.copyTo(pageAt(allocation_.written.get(), page.offset));
    }
}

}  // namespace warpglass::analysis

#pragma once

#include <atomic>
#include <mutex>

#include "core/base/atomically.hpp"
#include "core/emulator/device_memory.hpp"

namespace warpglass::analysis {

/// What the pages of one allocation held before a launch first wrote to them. Any thread may add to it.
class UndoLog {
public:
    explicit UndoLog(emulator::Allocation& allocation);

    /// Call it before writing these bytes.
    void save(std::uint64_t offset, std::uint64_t bytes) {
        for (std::uint64_t page = offset / pageBytes; page <= (offset + bytes - 1) / pageBytes; ++page)
            if (atomically(states_[page]).load(std::memory_order_acquire) != State::Saved) savePage(page);
    }

    void restore() const;

private:
    static constexpr std::uint64_t pageBytes = 4096;
    enum class State : std::uint8_t { Untouched, BeingSaved, Saved };

    /// A page of a new buffer is one byte many times over, and then takes no memory.
    struct Contents {
        std::vector<std::uint8_t> bytes;
        std::uint8_t repeated = emulator::holdsValue;

        static Contents of(std::span<const std::uint8_t> page);
        void copyTo(std::span<std::uint8_t> page) const;
    };
    struct Page {
        std::uint64_t offset = 0;
        Contents data, marks;
    };

    void savePage(std::uint64_t page);
    std::span<std::uint8_t> pageAt(std::uint8_t* contents, std::uint64_t offset) const;

    emulator::Allocation& allocation_;
    ZeroedArray<State> states_;
    std::mutex mutex_;
    std::vector<Page> pages_;
};

}  // namespace warpglass::analysis

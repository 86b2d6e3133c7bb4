#pragma once

#include <atomic>

#include "core/base/atomically.hpp"
#include "core/base/zeroed_array.hpp"

namespace warpglass::analysis {

/// Which cells of an array the blocks of a launch have read or written, in two bits for each. A block claims
/// cells before it touches them, so blocks on different threads never get to race.
class BlockClaims {
public:
    static constexpr std::uint32_t cellsPerGroup = 32;

    /// What one block has claimed of one group, with a bit for each cell.
    struct Own {
        std::uint32_t read = 0, written = 0;
    };

    explicit BlockClaims(std::uint64_t groupCount) : groups_(zeroedArray<std::uint64_t>(groupCount)) {}

    /// Each of these fails if another block has a claim that conflicts.
    bool claimToRead(std::uint64_t group, std::uint32_t cells, Own& own) {
        const std::uint32_t fresh = cells & ~(own.read | own.written);
        own.read |= fresh;
        return fresh == 0 || change(group, [fresh](std::uint32_t& read, std::uint32_t& closed) {
                   const bool isFree = (closed & ~read & fresh) == 0;
                   closed |= read & fresh;
                   read |= fresh;
                   return isFree;
               });
    }

    bool claimToWrite(std::uint64_t group, std::uint32_t cells, Own& own) {
        const std::uint32_t fresh = cells & ~own.written;
        own.written |= fresh;
        return fresh == 0 || change(group, [fresh, own](std::uint32_t& read, std::uint32_t& closed) {
                   const bool isFree = ((closed | (read & ~own.read)) & fresh) == 0;
                   closed |= fresh;
                   read &= ~fresh;
                   return isFree;
               });
    }

private:
    /// A cell is closed to writers once it is written, or once a second block has read it. A written cell
    /// does not count as read.
    template <class Change>
    bool change(std::uint64_t group, Change apply) {
        std::atomic<std::uint64_t>& bits = atomically(groups_[group]);
        for (std::uint64_t seen = 0;;) {
            auto read = static_cast<std::uint32_t>(seen), closed = static_cast<std::uint32_t>(seen >> 32);
            if (!apply(read, closed)) return false;
            if (bits.compare_exchange_weak(seen, std::uint64_t{closed} << 32 | read,
                                           std::memory_order_relaxed))
                return true;
        }
    }

    ZeroedArray<std::uint64_t> groups_;
};

}  // namespace warpglass::analysis

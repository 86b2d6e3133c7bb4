// Where a program's data are after each of its calls. It needs a detailed run.
#pragma once

#include <optional>
#include <vector>

#include "core/timeline/timeline.hpp"

namespace warpglass::timeline {

struct BufferState {
    BufferId buffer = 0;
    /// Null if none were recorded. Points into the timeline.
    const Contents* contents = nullptr;
    /// The host's own memory is met only at its first copy. Until then, `contents` are what it held by then.
    bool seenLater = false;
    /// The buffer on the other side that it is copied to or from.
    std::optional<BufferId> partner;
    /// The buffer on the other side that has newer data than this one.
    std::optional<BufferId> staleAgainst;
    /// The work that writes it is still running when the call returns. `contents` are those at its end.
    bool pending = false;
    bool read = false, written = false;  ///< By this very event.
};

/// The buffers that exist when event number `event` returns, in the order of their ids.
std::vector<BufferState> memoryAfter(const Timeline& timeline, std::size_t event);

/// Host and Pinned. Managed memory is on neither side: see page_migration.hpp.
bool isOnHost(Space space);

}  // namespace warpglass::timeline

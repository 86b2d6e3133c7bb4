// Host and device memory at one step of a program. Step 0 is the start, step n is just after event n - 1
// has returned to the host, and the last step is the end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/replay/pages.hpp"

namespace warpglass::replay {

using timeline::BufferId;

enum class Side : std::uint8_t { Host, Device, Managed };

Side sideOf(const timeline::Buffer& buffer);

/// Its name in the source, or else "buffer 3".
std::string nameOf(const timeline::Buffer& buffer);

struct BufferState {
    enum class Life : std::uint8_t { NotYet, Live, Gone };

    Life life = Life::NotYet;  ///< The host's ordinary memory counts as NotYet until a call uses it.
    const timeline::Contents* contents = nullptr;  ///< In the timeline. Null if nothing has been written.
    timeline::RangeSet written;                    ///< By calls and kernels, so far.
    /// The buffer across the bus of its latest copy or, before any, of its first.
    std::optional<BufferId> twin;
    bool isStale = false;    ///< Its twin holds newer data.
    bool isPending = false;  ///< Queued work writes it, and the host has not waited for that.
    bool operator==(const BufferState&) const = default;
};

struct Moment {
    std::uint32_t step = 0;
    const timeline::Event* event = nullptr;  ///< Null at the start, and at an end that has none.
    std::vector<BufferState> buffers;
    ManagedPages pages;
    bool operator==(const Moment&) const = default;
};

/// That of the exit or the crash or, if neither was recorded, one past the last event.
std::uint32_t lastStep(const timeline::Timeline& timeline);

Moment momentAt(const timeline::Timeline& timeline, std::uint32_t step, Paging paging);

struct CopyEnds {
    BufferId from = 0, to = 0;
    Side fromSide = Side::Host, toSide = Side::Host;

    bool crossesBus() const { return (fromSide == Side::Device) != (toSide == Side::Device); }
};

/// Empty unless the event is a copy that took place.
std::optional<CopyEnds> copyEndsOf(const timeline::Timeline& timeline, const timeline::Event& event);

/// The first `most` values, each empty if it was never written.
std::vector<std::optional<double>> firstValues(const timeline::Buffer& buffer, const BufferState& state,
                                               std::size_t most);

/// For a buffer of characters that starts with readable ones: those up to the first zero.
std::optional<std::string> firstText(const timeline::Buffer& buffer, const BufferState& state);

}  // namespace warpglass::replay

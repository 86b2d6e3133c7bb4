// A model of where the pages of managed memory live, driven by the bytes that each side really touched.
#pragma once

#include <cstdint>
#include <vector>

#include "core/timeline/timeline.hpp"

namespace warpglass::replay {

enum class Paging : std::uint8_t {
    OnDemand,  ///< A page moves when the other side touches it.
    AtLaunch,  ///< As before Pascal: a GPU cannot fault, so every page moves before any kernel.
};

/// A page has no place until it is first touched.
enum class PagePlace : std::uint8_t { Nowhere, Host, Device };

struct Page {
    PagePlace place = PagePlace::Nowhere;
    std::uint32_t movedAt = 0;  ///< The step that last took it over the bus.
    bool operator==(const Page&) const = default;
};

/// In pages. A fault is a move that something had to wait for.
struct PageTraffic {
    std::uint64_t toDevice = 0, toHost = 0;
    std::uint64_t deviceFaults = 0, hostFaults = 0;
    bool operator==(const PageTraffic&) const = default;
};

struct ManagedPages {
    std::vector<std::vector<Page>> byBuffer;  ///< Empty for one that is not managed, or does not exist.
    PageTraffic soFar;
    PageTraffic ofStep;
    bool operator==(const ManagedPages&) const = default;
};

std::uint64_t pageCount(const timeline::Buffer& buffer);

/// After the first `step` events.
ManagedPages pagesAt(const timeline::Timeline& timeline, std::uint32_t step, Paging paging);

}  // namespace warpglass::replay

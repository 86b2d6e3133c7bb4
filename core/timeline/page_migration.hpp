// How the pages of managed memory would move. Which pages each side touches is counted; the moves are
// modelled, since a real driver also groups pages and guesses ahead.
#pragma once

#include <map>
#include <vector>

#include "core/timeline/timeline.hpp"

namespace warpglass::timeline {

enum class MigrationModel : std::uint8_t {
    OnDemand,  ///< Pascal and later: a page moves when the other side touches it, or is prefetched.
    AtLaunch,  ///< Before Pascal: every launch first takes all pages, and there is no prefetch.
};

enum class PagePlace : std::uint8_t { Untouched, Host, Device };

/// Pages of one buffer that cross the bus for one event. A page's first touch moves nothing.
struct Migration {
    enum class Cause : std::uint8_t { Fault, Prefetch, Launch };

    std::size_t event = 0;
    BufferId buffer = 0;
    PagePlace to = PagePlace::Device;
    Cause cause = Cause::Fault;
    RangeSet pages;  ///< In pages of managedPageBytes, not in bytes.
    std::uint64_t pageCount = 0;
};

struct PageState {
    std::map<BufferId, std::vector<PagePlace>> places;  ///< For each managed buffer that exists.
    std::vector<Migration> migrations;                  ///< All so far, in order.

    std::uint64_t pagesMoved(PagePlace to) const;
    std::uint64_t pagesMoved(PagePlace to, Migration::Cause cause) const;
};

/// The state when event number `event` is done. Past the last event, that of the whole run.
PageState pagesAfter(const Timeline& timeline, std::size_t event, MigrationModel model);

}  // namespace warpglass::timeline

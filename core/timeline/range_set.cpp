#include "core/timeline/range_set.hpp"

#include <algorithm>
#include <iterator>

namespace warpglass::timeline {

void RangeSet::append(Range range) {
    if (range.begin >= range.end) return;
    if (!ranges_.empty() && range.begin <= ranges_.back().end)
        ranges_.back().end = std::max(ranges_.back().end, range.end);
    else
        ranges_.push_back(range);
}

bool RangeSet::overlaps(Range range) const {
    const auto first = std::ranges::upper_bound(ranges_, range.begin, {}, &Range::end);
    return range.begin < range.end && first != ranges_.end() && first->begin < range.end;
}

std::optional<std::uint64_t> RangeSet::firstCommon(const RangeSet& other) const {
    auto mine = ranges_.begin();
    auto theirs = other.ranges_.begin();
    while (mine != ranges_.end() && theirs != other.ranges_.end()) {
        const std::uint64_t begin = std::max(mine->begin, theirs->begin);
        if (begin < std::min(mine->end, theirs->end)) return begin;
        ++(mine->end < theirs->end ? mine : theirs);
    }
    return std::nullopt;
}

RangeSet RangeSet::unitedWith(const RangeSet& other) const {
    std::vector<Range> all;
    std::ranges::merge(ranges_, other.ranges_, std::back_inserter(all), {}, &Range::begin, &Range::begin);
    RangeSet united;
    for (const Range range : all) united.append(range);
    return united;
}

RangeSet RangeSet::roundedOutwards(std::uint64_t unit, std::uint64_t limit) const {
    RangeSet rounded;
    for (const Range range : ranges_)
        rounded.append({range.begin / unit * unit, std::min((range.end + unit - 1) / unit * unit, limit)});
    return rounded;
}

}  // namespace warpglass::timeline

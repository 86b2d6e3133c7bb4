#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace warpglass::timeline {

/// The bytes from `begin` up to, but not including, `end`.
struct Range {
    std::uint64_t begin = 0, end = 0;
    bool operator==(const Range&) const = default;
};

/// Ranges in ascending order, none touching another.
class RangeSet {
public:
    RangeSet() = default;
    explicit RangeSet(Range range) { append(range); }

    /// `range` may not begin before the last one does.
    void append(Range range);

    const std::vector<Range>& ranges() const { return ranges_; }
    bool empty() const { return ranges_.empty(); }
    bool overlaps(Range range) const;
    /// The lowest byte that is in both.
    std::optional<std::uint64_t> firstCommon(const RangeSet& other) const;
    RangeSet unitedWith(const RangeSet& other) const;
    /// Each range widened to whole multiples of `unit`, but not past `limit`.
    RangeSet roundedOutwards(std::uint64_t unit, std::uint64_t limit) const;

    bool operator==(const RangeSet&) const = default;

private:
    std::vector<Range> ranges_;
};

}  // namespace warpglass::timeline

#pragma once

#include <cstdint>
#include <deque>

#include "core/emulator/lanes.hpp"

namespace warpglass::trace {

using emulator::LaneMask;
using emulator::Row;

/// Rows that are added one after the other get consecutive ids.
using RowId = std::uint32_t;

/// Keeps millions of rows. Most are evenly spaced (a constant, a thread index, an address) and take 16 bytes.
class RowStore {
public:
    /// Keeps the low `bytes` of the values of `lanes`, which must not be empty.
    RowId add(const Row& row, LaneMask lanes, std::uint32_t bytes = 8);
    /// `lanes` must be those that the row was added with. The others are 0.
    Row get(RowId id, LaneMask lanes) const;

    std::uint64_t usedBytes() const { return headers_.size() * sizeof(Header) + words_.size() * 4; }

private:
    enum class Form : std::uint8_t {
        Even,    ///< `first` + lane * `more`.
        Narrow,  ///< `first` plus one word each, from words_[`more`] on.
        Wide,    ///< Two words each.
    };
    struct Header {
        std::uint64_t first = 0;
        std::int32_t more = 0;
        Form form = Form::Even;
    };

    // Deques, because a vector of this size needs three times its memory while it grows.
    std::deque<Header> headers_;
    std::deque<std::uint32_t> words_;
};

}  // namespace warpglass::trace

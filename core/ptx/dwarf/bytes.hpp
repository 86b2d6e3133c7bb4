#pragma once

#include <cstdint>
#include <string_view>

#include "core/ptx/module.hpp"

namespace warpglass::ptx::dwarf {

/// Reads part of a section. Past its end every read gives zero, and `failed` says so.
class Bytes {
public:
    Bytes() = default;
    /// From `offset` to the end of the named section, which may be missing.
    Bytes(const Module& module, std::string_view section, std::uint64_t offset);

    bool atEnd() const { return position_ >= end_; }
    bool failed() const { return failed_; }
    std::uint64_t position() const { return position_; }
    std::uint64_t remaining() const { return end_ - position_; }

    std::uint64_t fixed(std::uint32_t bytes);
    std::uint64_t unsignedLeb();
    std::int64_t signedLeb();
    std::string_view string();
    /// The next `count` bytes, as a reader of their own.
    Bytes take(std::uint64_t count);

    /// A number that the PTX may have written as a label or symbol plus a number.
    struct Symbolic {
        std::string_view symbol;
        std::uint64_t number = 0;
    };
    Symbolic symbolic(std::uint32_t bytes);

    /// An offset into `section`, written as a number, as `.section+N`, or as one of its labels.
    std::uint64_t offsetInto(const Module& module, std::string_view section);

private:
    const Section* section_ = nullptr;
    std::uint64_t position_ = 0;
    std::uint64_t end_ = 0;
    bool failed_ = false;
};

}  // namespace warpglass::ptx::dwarf

#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/ptx/debug_info.hpp"
#include "core/ptx/dwarf/entries.hpp"

namespace warpglass::ptx::dwarf {

/// Turns type entries into SourceTypes, as variables ask for them.
class TypeReader {
public:
    explicit TypeReader(const Entries& entries);

    /// The type whose entry is at `offset`.
    TypeIndex read(std::uint64_t offset) { return read(offset, 0); }

    /// Reads what the pointers point to, and hands everything over.
    std::vector<SourceType> finish();

private:
    TypeIndex read(std::uint64_t offset, int depth);
    TypeIndex build(std::uint32_t index, int depth);
    SourceType array(std::uint32_t index, int depth);
    SourceType structure(std::uint32_t index, int depth);
    SourceType enumeration(std::uint32_t index) const;
    TypeIndex add(SourceType type);

    const Entries& entries_;
    std::vector<SourceType> types_;
    std::vector<int> nesting_;  ///< How deep each of `types_` is.
    std::unordered_map<std::uint32_t, TypeIndex> known_;
    std::vector<std::pair<TypeIndex, std::uint64_t>> pendingTargets_;
};

}  // namespace warpglass::ptx::dwarf

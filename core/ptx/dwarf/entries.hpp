// .debug_info as a table of entries, with the attributes that we use. The numbers are those of DWARF 4,
// section 7.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/ptx/dwarf/bytes.hpp"

namespace warpglass::ptx::dwarf {

enum class Tag : std::uint16_t {
    Array = 0x01,
    Class = 0x02,
    Enumeration = 0x04,
    Parameter = 0x05,
    LexicalBlock = 0x0b,
    Member = 0x0d,
    Pointer = 0x0f,
    Reference = 0x10,
    Struct = 0x13,
    Typedef = 0x16,
    Union = 0x17,
    Inheritance = 0x1c,
    InlinedSubroutine = 0x1d,
    Subrange = 0x21,
    Base = 0x24,
    Const = 0x26,
    Enumerator = 0x28,
    Subprogram = 0x2e,
    Variable = 0x34,
    Volatile = 0x35,
    Restrict = 0x37,
    RvalueReference = 0x42,
};

struct Entry {
    std::uint64_t offset = 0;
    std::uint32_t end = 0;  ///< The index after its last descendant.
    Tag tag{};
    bool isDeclaration = false;
    std::uint8_t encoding = 0;
    std::string_view name;
    std::uint64_t type = 0;    ///< The offset of another entry, or 0.
    std::uint64_t origin = 0;  ///< Likewise: the entry that this one is an instance or the definition of.
    std::uint64_t size = 0;    ///< A type's bytes, or a subrange's elements.
    std::uint64_t memberOffset = 0;
    std::uint32_t bitSize = 0;
    std::uint32_t bitOffset = 0;
    int line = 0;  ///< Of its declaration, or of the call that was inlined.
    int callFile = 0;
    std::string_view lowLabel;
    std::string_view highLabel;
    std::optional<std::uint64_t> list;  ///< A variable's offset in .debug_loc, a scope's in .debug_ranges.
    std::optional<std::uint64_t> constant;
    Bytes location;
};

/// In the order of the file, up to the first thing that makes no sense.
class Entries {
public:
    explicit Entries(const Module& module);

    std::uint32_t size() const { return static_cast<std::uint32_t>(entries_.size()); }
    const Entry& operator[](std::uint32_t index) const { return entries_[index]; }
    std::optional<std::uint32_t> at(std::uint64_t offset) const;
    std::vector<std::uint32_t> childrenOf(std::uint32_t index) const;

    /// The entry with the name, type and line that it leaves to its origin filled in.
    Entry completed(std::uint32_t index) const;

private:
    std::vector<Entry> entries_;
};

}  // namespace warpglass::ptx::dwarf

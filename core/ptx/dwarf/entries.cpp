#include "core/ptx/dwarf/entries.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace warpglass::ptx::dwarf {
namespace {

// Far above what nvcc writes. They bound the time and memory that a damaged file can take.
constexpr std::size_t maxEntries = 2'000'000;
constexpr std::size_t maxAttributes = 32;
constexpr std::size_t maxAbbreviationTables = 16;
constexpr std::size_t maxNameBytes = 160;

struct Abbreviation {
    Tag tag{};
    bool hasChildren = false;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> attributesAndForms;
};
using Abbreviations = std::unordered_map<std::uint64_t, Abbreviation>;

Abbreviations readAbbreviations(Bytes bytes) {
    Abbreviations table;
    while (const std::uint64_t code = bytes.unsignedLeb()) {
        Abbreviation abbreviation{.tag = static_cast<Tag>(bytes.unsignedLeb() & 0xffff),
                                  .hasChildren = bytes.fixed(1) != 0};
        for (;;) {
            const std::uint64_t attribute = bytes.unsignedLeb();
            const std::uint64_t form = bytes.unsignedLeb();
            if (attribute == 0 && form == 0) break;
            if (abbreviation.attributesAndForms.size() == maxAttributes) return table;
            abbreviation.attributesAndForms.emplace_back(attribute, form);
        }
        table[code] = std::move(abbreviation);
    }
    return table;
}

struct Unit {
    const Module& module;
    std::uint64_t offset = 0;
    std::uint32_t addressBytes = 8;
    std::uint32_t globalReferenceBytes = 4;
};

struct AttributeValue {
    std::uint64_t number = 0;
    std::string_view text;  ///< A string, or a symbol.
    std::optional<Bytes> block;
};

AttributeValue symbolicValue(Bytes& bytes, std::uint32_t size) {
    const Bytes::Symbolic value = bytes.symbolic(size);
    return {.number = value.number, .text = value.symbol};
}

std::string_view sharedString(Bytes& bytes, const Module& module) {
    Bytes text = Bytes(module, ".debug_str", bytes.offsetInto(module, ".debug_str")).take(maxNameBytes + 1);
    return text.string();
}

std::optional<AttributeValue> readForm(Bytes& bytes, std::uint64_t form, const Unit& unit) {
    using Value = AttributeValue;
    switch (form) {
        case 0x01: return symbolicValue(bytes, unit.addressBytes);               // addr
        case 0x03: return Value{.block = bytes.take(bytes.fixed(2))};            // block2
        case 0x04: return Value{.block = bytes.take(bytes.fixed(4))};            // block4
        case 0x05: return Value{bytes.fixed(2)};                                 // data2
        case 0x06:                                                               // data4
        case 0x17: return symbolicValue(bytes, 4);                               // sec_offset
        case 0x07:                                                               // data8
        case 0x20: return symbolicValue(bytes, 8);                               // ref_sig8
        case 0x08: return Value{.text = bytes.string()};                         // string
        case 0x09:                                                               // block
        case 0x18: return Value{.block = bytes.take(bytes.unsignedLeb())};       // exprloc
        case 0x0a: return Value{.block = bytes.take(bytes.fixed(1))};            // block1
        case 0x0b:                                                               // data1
        case 0x0c: return Value{bytes.fixed(1)};                                 // flag
        case 0x0d: return Value{static_cast<std::uint64_t>(bytes.signedLeb())};  // sdata
        case 0x0e: return Value{.text = sharedString(bytes, unit.module)};       // strp
        case 0x0f: return Value{bytes.unsignedLeb()};                            // udata
        case 0x10: return symbolicValue(bytes, unit.globalReferenceBytes);       // ref_addr
        case 0x11: return Value{unit.offset + bytes.fixed(1)};                   // ref1
        case 0x12: return Value{unit.offset + bytes.fixed(2)};                   // ref2
        case 0x13: return Value{unit.offset + bytes.fixed(4)};                   // ref4
        case 0x14: return Value{unit.offset + bytes.fixed(8)};                   // ref8
        case 0x15: return Value{unit.offset + bytes.unsignedLeb()};              // ref_udata
        case 0x19: return Value{1};                                              // flag_present
        default: return std::nullopt;
    }
}

/// A member's offset is a number, or the expression `DW_OP_plus_uconst N`.
std::uint64_t memberOffsetOf(AttributeValue value) {
    if (!value.block) return value.number;
    return value.block->fixed(1) == 0x23 ? value.block->unsignedLeb() : 0;
}

std::uint64_t constantOf(AttributeValue value) {
    if (!value.block) return value.number;
    return value.block->fixed(
        static_cast<std::uint32_t>(std::min<std::uint64_t>(8, value.block->remaining())));
}

void setAttribute(Entry& entry, std::uint64_t attribute, const AttributeValue& value) {
    const auto small = static_cast<std::uint32_t>(value.number & 0x7fffffff);
    switch (attribute) {
        case 0x02:  // location
            if (value.block)
                entry.location = *value.block;
            else
                entry.list = value.number;
            break;
        case 0x03: entry.name = value.text.substr(0, maxNameBytes); break;
        case 0x0b:                                    // byte_size
        case 0x37: entry.size = value.number; break;  // count
        case 0x0c: entry.bitOffset = small; break;
        case 0x0d: entry.bitSize = small; break;
        case 0x11: entry.lowLabel = value.text; break;
        case 0x12: entry.highLabel = value.text; break;
        case 0x1c: entry.constant = constantOf(value); break;
        case 0x2f: entry.size = value.number + 1; break;  // upper_bound
        case 0x31:                                        // abstract_origin
        case 0x47: entry.origin = value.number; break;    // specification
        case 0x38: entry.memberOffset = memberOffsetOf(value); break;
        case 0x3b:                                               // decl_line
        case 0x59: entry.line = static_cast<int>(small); break;  // call_line
        case 0x3c: entry.isDeclaration = value.number != 0; break;
        case 0x3e: entry.encoding = static_cast<std::uint8_t>(value.number); break;
        case 0x49: entry.type = value.number; break;
        case 0x55: entry.list = value.number; break;  // ranges
        case 0x58: entry.callFile = static_cast<int>(small); break;
        default: break;
    }
}

std::optional<Entry> readEntry(Bytes& bytes, const Abbreviation& abbreviation, const Unit& unit) {
    Entry entry{.tag = abbreviation.tag};
    for (const auto& [attribute, form] : abbreviation.attributesAndForms) {
        const auto value = readForm(bytes, form, unit);
        if (!value || bytes.failed()) return std::nullopt;
        setAttribute(entry, attribute, *value);
    }
    return entry;
}

void readUnit(Bytes bytes, const Abbreviations& table, const Unit& unit, std::vector<Entry>& entries) {
    std::vector<std::size_t> open;
    const auto close = [&] {
        entries[open.back()].end = static_cast<std::uint32_t>(entries.size());
        open.pop_back();
    };
    while (!bytes.atEnd() && entries.size() < maxEntries) {
        const std::uint64_t offset = bytes.position();
        const std::uint64_t code = bytes.unsignedLeb();
        if (code == 0) {
            if (!open.empty()) close();
            continue;
        }
        const auto abbreviation = table.find(code);
        if (abbreviation == table.end()) break;
        const auto entry = readEntry(bytes, abbreviation->second, unit);
        if (!entry) break;
        open.push_back(entries.size());
        entries.push_back(*entry);
        entries.back().offset = offset;
        if (!abbreviation->second.hasChildren) close();
    }
    while (!open.empty()) close();
}

}  // namespace

Entries::Entries(const Module& module) {
    std::map<std::uint64_t, Abbreviations> tables;
    for (Bytes section(module, ".debug_info", 0); !section.atEnd();) {
        Unit unit{.module = module, .offset = section.position()};
        Bytes bytes = section.take(section.fixed(4));
        const std::uint64_t version = bytes.fixed(2);
        const std::uint64_t tableOffset = bytes.offsetInto(module, ".debug_abbrev");
        unit.addressBytes = static_cast<std::uint32_t>(bytes.fixed(1));
        if (version < 2 || version > 4 || unit.addressBytes != 8) return;
        if (version == 2) unit.globalReferenceBytes = unit.addressBytes;
        const auto [table, added] = tables.try_emplace(tableOffset);
        if (tables.size() > maxAbbreviationTables) return;
        if (added) table->second = readAbbreviations(Bytes(module, ".debug_abbrev", tableOffset));
        readUnit(bytes, table->second, unit, entries_);
    }
}

std::optional<std::uint32_t> Entries::at(std::uint64_t offset) const {
    const auto found = std::ranges::lower_bound(entries_, offset, {}, &Entry::offset);
    if (found == entries_.end() || found->offset != offset) return std::nullopt;
    return static_cast<std::uint32_t>(found - entries_.begin());
}

std::vector<std::uint32_t> Entries::childrenOf(std::uint32_t index) const {
    std::vector<std::uint32_t> children;
    for (std::uint32_t child = index + 1; child < entries_[index].end; child = entries_[child].end)
        children.push_back(child);
    return children;
}

Entry Entries::completed(std::uint32_t index) const {
    Entry entry = entries_[index];
    // An inlined member function is two hops from its name; more than a few means a cycle.
    for (int hop = 0; hop < 4; ++hop) {
        const auto origin = at(entries_[index].origin);
        if (!origin) break;
        index = *origin;
        if (entry.name.empty()) entry.name = entries_[index].name;
        if (entry.type == 0) entry.type = entries_[index].type;
        if (entry.line == 0) entry.line = entries_[index].line;
    }
    return entry;
}

}  // namespace warpglass::ptx::dwarf

#include "core/ptx/dwarf/type_reader.hpp"

#include <algorithm>

namespace warpglass::ptx::dwarf {
namespace {

using Kind = SourceType::Kind;

constexpr int maxTypeDepth = 64;
constexpr std::size_t maxDimensions = 8;
constexpr std::uint64_t maxTypeBytes = std::uint64_t{1} << 40;

SourceType baseType(const Entry& entry) {
    SourceType type{.name = std::string(entry.name), .bytes = entry.size};
    if (entry.size == 0 || entry.size > 16) return {};
    switch (entry.encoding) {
        case 0x02: type.kind = Kind::Bool; break;
        case 0x04: type.kind = Kind::Float; break;
        case 0x05: type.kind = Kind::Signed; break;
        case 0x06: type.kind = entry.name == "char" ? Kind::Char : Kind::Signed; break;
        default: type.kind = Kind::Unsigned; break;
    }
    return type;
}

}  // namespace

TypeReader::TypeReader(const Entries& entries) : entries_(entries), types_{{.name = "void"}}, nesting_{0} {}

std::vector<SourceType> TypeReader::finish() {
    while (!pendingTargets_.empty()) {
        const auto [pointer, offset] = pendingTargets_.back();
        pendingTargets_.pop_back();
        const TypeIndex target = read(offset);
        types_[pointer].element = target;
    }
    return std::move(types_);
}

TypeIndex TypeReader::read(std::uint64_t offset, int depth) {
    const auto index = entries_.at(offset);
    if (!index || depth > maxTypeDepth) return 0;
    // A type is void while it is being read, which breaks any cycle.
    if (const auto [known, added] = known_.try_emplace(*index, 0); !added) return known->second;
    const TypeIndex type = build(*index, depth + 1);
    known_[*index] = type;
    return type;
}

TypeIndex TypeReader::build(std::uint32_t index, int depth) {
    const Entry& entry = entries_[index];
    switch (entry.tag) {
        case Tag::Base: return add(baseType(entry));
        case Tag::Array: return add(array(index, depth));
        case Tag::Enumeration: return add(enumeration(index));
        case Tag::Struct:
        case Tag::Class:
        case Tag::Union: return add(structure(index, depth));
        case Tag::Pointer:
        case Tag::Reference:
        case Tag::RvalueReference: {
            const TypeIndex pointer =
                add({.kind = Kind::Pointer, .bytes = 8, .isReference = entry.tag != Tag::Pointer});
            pendingTargets_.emplace_back(pointer, entry.type);
            return pointer;
        }
        case Tag::Typedef: {
            const TypeIndex target = read(entry.type, depth);
            if (types_[target].kind == Kind::Struct && types_[target].name.empty())
                types_[target].name = entry.name;
            return target;
        }
        case Tag::Const:
        case Tag::Volatile:
        case Tag::Restrict: return read(entry.type, depth);
        default: return 0;
    }
}

SourceType TypeReader::array(std::uint32_t index, int depth) {
    SourceType type{.kind = Kind::Array, .element = read(entries_[index].type, depth)};
    for (const std::uint32_t child : entries_.childrenOf(index))
        if (entries_[child].tag == Tag::Subrange)
            type.dimensions.push_back(entries_[child].size <= maxTypeBytes ? entries_[child].size : 0);
    if (type.dimensions.empty()) type.dimensions.push_back(0);
    if (const SourceType& inner = types_[type.element]; inner.kind == Kind::Array) {
        type.dimensions.insert(type.dimensions.end(), inner.dimensions.begin(), inner.dimensions.end());
        type.element = inner.element;
    }
    type.bytes = types_[type.element].bytes;
    if (type.bytes == 0 || type.dimensions.size() > maxDimensions) return {};
    // Checked from the inside out, so that no stride overflows even if the outermost dimension is 0.
    for (auto dimension = type.dimensions.rbegin(); dimension != type.dimensions.rend(); ++dimension) {
        if (type.bytes == 0 || *dimension > maxTypeBytes / type.bytes) return {};
        type.bytes *= *dimension;
    }
    return type;
}

SourceType TypeReader::structure(std::uint32_t index, int depth) {
    if (entries_[index].size > maxTypeBytes) return {};
    SourceType type{
        .kind = Kind::Struct, .name = std::string(entries_[index].name), .bytes = entries_[index].size};
    for (const std::uint32_t child : entries_.childrenOf(index)) {
        const Entry& entry = entries_[child];
        if ((entry.tag != Tag::Member && entry.tag != Tag::Inheritance) || entry.isDeclaration) continue;
        SourceType::Member member{
            .name = std::string(entry.name), .type = read(entry.type, depth), .offset = entry.memberOffset};
        const std::uint64_t bytes = types_[member.type].bytes;
        if (bytes == 0 || member.offset > type.bytes || bytes > type.bytes - member.offset) continue;
        if (entry.bitSize != 0) {
            // DWARF 2 counts a bit field's place from the top of its word.
            const std::uint64_t bitsUsed = std::uint64_t{entry.bitOffset} + entry.bitSize;
            if (bytes > 8 || bitsUsed > 8 * bytes) continue;
            member.bitWidth = entry.bitSize;
            member.bitShift = static_cast<std::uint32_t>(8 * bytes - bitsUsed);
        }
        type.members.push_back(std::move(member));
    }
    return type;
}

SourceType TypeReader::enumeration(std::uint32_t index) const {
    const Entry& entry = entries_[index];
    if (entry.size == 0 || entry.size > 8) return {};
    SourceType type{.kind = Kind::Signed, .name = std::string(entry.name), .bytes = entry.size};
    for (const std::uint32_t child : entries_.childrenOf(index))
        if (const Entry& value = entries_[child]; value.tag == Tag::Enumerator && value.constant)
            type.enumerators.push_back({std::string(value.name), static_cast<std::int64_t>(*value.constant)});
    return type;
}

TypeIndex TypeReader::add(SourceType type) {
    int nesting = nesting_[type.element];
    for (const SourceType::Member& member : type.members) nesting = std::max(nesting, nesting_[member.type]);
    if (type.kind == Kind::Void || nesting >= maxTypeDepth) return 0;
    types_.push_back(std::move(type));
    nesting_.push_back(nesting + 1);
    return static_cast<TypeIndex>(types_.size() - 1);
}

}  // namespace warpglass::ptx::dwarf

#include "core/ptx/dwarf/bytes.hpp"

#include <algorithm>

namespace warpglass::ptx::dwarf {

Bytes::Bytes(const Module& module, std::string_view section, std::uint64_t offset) {
    const auto found = module.sections.find(section);
    if (found == module.sections.end()) return;
    section_ = &found->second;
    end_ = section_->bytes.size();
    position_ = std::min(offset, end_);
}

std::uint64_t Bytes::fixed(std::uint32_t bytes) {
    if (bytes > remaining() || bytes > 8) {
        failed_ = true;
        position_ = end_;
        return 0;
    }
    std::uint64_t value = 0;
    for (std::uint32_t i = 0; i < bytes; ++i) value |= std::uint64_t{section_->bytes[position_++]} << (8 * i);
    return value;
}

std::uint64_t Bytes::unsignedLeb() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 70; shift += 7) {
        const std::uint64_t byte = fixed(1);
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80) return value;
    }
    failed_ = true;
    position_ = end_;
    return 0;
}

std::int64_t Bytes::signedLeb() {
    const std::uint64_t start = position_;
    std::uint64_t value = unsignedLeb();
    const std::uint64_t bits = 7 * (position_ - start);
    if (bits > 0 && bits < 64 && (value >> (bits - 1)) != 0) value |= ~std::uint64_t{0} << bits;
    return static_cast<std::int64_t>(value);
}

std::string_view Bytes::string() {
    const std::uint64_t start = position_;
    while (fixed(1) != 0) {
    }
    if (failed_) return {};
    return {reinterpret_cast<const char*>(section_->bytes.data()) + start,
            static_cast<std::size_t>(position_ - start - 1)};
}

Bytes Bytes::take(std::uint64_t count) {
    if (count > remaining()) failed_ = true;
    Bytes part = *this;
    position_ += std::min(count, remaining());
    part.end_ = position_;
    part.failed_ = false;
    return part;
}

Bytes::Symbolic Bytes::symbolic(std::uint32_t bytes) {
    const std::uint64_t start = position_;
    const std::uint64_t number = fixed(bytes);
    if (failed_ || section_ == nullptr) return {};
    const auto reference = std::ranges::lower_bound(section_->references, start, {}, &Reference::offset);
    if (reference == section_->references.end() || reference->offset != start) return {{}, number};
    return {reference->symbol, static_cast<std::uint64_t>(reference->addend)};
}

std::uint64_t Bytes::offsetInto(const Module& module, std::string_view section) {
    const Symbolic value = symbolic(4);
    const auto target = module.sections.find(section);
    if (target == module.sections.end()) return value.number;
    const auto label = target->second.labels.find(value.symbol);
    return value.number + (label == target->second.labels.end() ? 0 : label->second);
}

}  // namespace warpglass::ptx::dwarf

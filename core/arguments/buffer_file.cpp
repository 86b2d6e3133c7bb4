#include "core/arguments/buffer_file.hpp"

#include <fmt/core.h>

#include "core/base/npy_header.hpp"
#include "core/base/source_text.hpp"

namespace warpglass::arguments {
namespace {

/// NumPy has no bfloat16, so that is saved as its bits.
char numpyKind(ElementType::Kind kind) {
    switch (kind) {
        case ElementType::Kind::Bool: return 'b';
        case ElementType::Kind::Signed: return 'i';
        case ElementType::Kind::Float:
        case ElementType::Kind::Half: return 'f';
        default: return 'u';
    }
}

std::string asRows(const Buffer& buffer, std::span<const std::uint8_t> bytes) {
    const ElementType& type = buffer.element;
    const std::uint64_t rowBytes =
        type.bytes() * (buffer.dimensions.size() > 1 ? buffer.dimensions.back() : 1);
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += type.scalarBytes) {
        text += formatScalar(type, &bytes[at]);
        text += (at + type.scalarBytes) % rowBytes == 0 ? '\n' : ',';
    }
    return text;
}

}  // namespace

std::string encodeBuffer(const Buffer& buffer, std::span<const std::uint8_t> bytes, std::string_view path) {
    if (hasExtension(path, ".csv") || hasExtension(path, ".txt")) return asRows(buffer, bytes);
    std::string contents;
    if (hasExtension(path, ".npy")) {
        const ElementType& type = buffer.element;
        std::vector<std::uint64_t> shape = buffer.dimensions;
        if (type.scalars > 1) shape.push_back(type.scalars);
        contents = npyHeader(
            fmt::format("{}{}{}", type.scalarBytes == 1 ? '|' : '<', numpyKind(type.kind), type.scalarBytes),
            shape);
    }
    return contents.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
}

}  // namespace warpglass::arguments

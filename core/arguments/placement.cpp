#include "core/arguments/placement.hpp"

#include <algorithm>
#include <cstring>

namespace warpglass::arguments {
namespace {

Result<emulator::Allocation*> place(const Buffer& buffer, emulator::DeviceMemory& memory) {
    emulator::ArrayInfo info{buffer.name, buffer.bytes.size(), buffer.pointeeBytes};
    if (buffer.pointeeBytes == buffer.element.bytes() && buffer.dimensions.size() > 1)
        info.dimensions = buffer.dimensions;
    auto allocation = memory.allocate(emulator::AllocationKind::Buffer, std::move(info));
    if (!allocation || buffer.unset) return allocation;
    std::ranges::copy(buffer.bytes, (*allocation)->data);
    (*allocation)->markWritten(0, buffer.bytes.size());
    return allocation;
}

emulator::Texture textureOver(const Buffer& buffer, emulator::Address texels) {
    using Channel = emulator::Texture::Channel;
    const ElementType& type = buffer.element;
    return {
        .texels = texels,
        .width = static_cast<std::uint32_t>(buffer.dimensions.back()),
        .height = static_cast<std::uint32_t>(buffer.dimensions.size() > 1 ? buffer.dimensions.front() : 1),
        .pitchBytes = buffer.dimensions.back() * type.bytes(),
        .channel = !type.isInteger()                        ? Channel::Float
                   : type.kind == ElementType::Kind::Signed ? Channel::Signed
                                                            : Channel::Unsigned,
        .channelCount = type.scalars,
        .channelBytes = type.scalarBytes};
}

}  // namespace

Result<PlacedArguments> placeArguments(std::span<const HostArgument> arguments,
                                       emulator::DeviceMemory& memory) {
    PlacedArguments placed;
    for (const HostArgument& argument : arguments) {
        emulator::Argument& value = placed.values.emplace_back(argument.bytes);
        auto& allocations = placed.buffers.emplace_back();
        for (const Buffer& buffer : argument.buffers) {
            const auto allocation = place(buffer, memory);
            if (!allocation) return fail(allocation.error());
            const Result<std::uint64_t> handle =
                buffer.isTexture ? memory.createTexture(textureOver(buffer, (*allocation)->base))
                                 : (*allocation)->base;
            if (!handle) return fail(handle.error());
            std::memcpy(&value[buffer.offset], &*handle, sizeof *handle);
            allocations.push_back(*allocation);
        }
    }
    return placed;
}

}  // namespace warpglass::arguments

#include "core/timeline/capture.hpp"

#include <algorithm>
#include <cstring>
#include <set>

#include <fmt/core.h>

#include "core/ptx/names.hpp"

namespace warpglass::timeline {
namespace {

using emulator::Address;
using emulator::Allocation;

/// Types are not known here, so every aligned word counts as a possible pointer. The emulator's addresses are
/// so scattered that a number hardly ever passes for one.
template <class Visit>
void forEachWord(std::span<std::uint8_t> bytes, const Visit& visit) {
    for (std::size_t at = 0; at + sizeof(Address) <= bytes.size(); at += sizeof(Address)) {
        Address word = 0;
        std::memcpy(&word, &bytes[at], sizeof word);
        if (word < emulator::deviceWindow.base || word >> 47 != 0) continue;
        const Address replacement = visit(word);
        std::memcpy(&bytes[at], &replacement, sizeof replacement);
    }
}

CapturedArray copyOf(const Allocation& allocation) {
    CapturedArray array{.address = allocation.base, .info = allocation.info};
    array.bytes.assign(allocation.data, allocation.data + allocation.info.bytes);
    RangeSet unwritten;
    for (std::uint64_t at = 0; allocation.written != nullptr && at < allocation.info.bytes;) {
        const std::uint64_t begin = at;
        while (at < allocation.info.bytes && allocation.written[at] != emulator::holdsValue) ++at;
        if (at > begin) unwritten.append({begin, at});
        ++at;
    }
    array.unwritten = unwritten.ranges();
    return array;
}

void nameVariables(emulator::Program& program, Capture& capture) {
    for (std::uint32_t number = 0; number < program.modules().size(); ++number) {
        const ptx::Module& module = *program.modules()[number];
        for (std::uint32_t i = 0; i < module.variables.size(); ++i) {
            const auto array = std::ranges::find(capture.arrays, program.addressOf(module, i).value_or(0),
                                                 &CapturedArray::address);
            if (array == capture.arrays.end()) continue;
            array->symbol = module.variables[i].name;
            array->module = number;
        }
    }
}

Result<Allocation*> placeArray(const CapturedArray& array, emulator::Program& program) {
    Allocation* place = array.symbol.empty() || array.module >= program.modules().size()
                            ? nullptr
                            : program.findVariable(*program.modules()[array.module], array.symbol);
    if (place == nullptr || place->info.bytes != array.bytes.size()) {
        emulator::ArrayInfo info = array.info;
        info.bytes = array.bytes.size();
        const auto allocated = program.memory().allocate(emulator::AllocationKind::Buffer, std::move(info));
        if (!allocated) return allocated;
        place = *allocated;
    }
    std::ranges::copy(array.bytes, place->data);
    place->markWritten(0, array.bytes.size());
    for (const Range range : array.unwritten)
        if (place->written != nullptr && range.begin < range.end && range.end <= array.bytes.size())
            std::fill(place->written + range.begin, place->written + range.end, emulator::neverWritten);
    return place;
}

}  // namespace

std::optional<Capture> captureLaunch(emulator::Program& program, const emulator::LaunchRequest& request,
                                     const std::vector<std::uint64_t>& textureHandles,
                                     std::uint64_t limitBytes) {
    Capture capture{request.kernel->name, 0, request.config, request.cooperative, request.optInSharedBytes,
                    request.arguments};
    for (std::uint32_t i = 0; i < program.modules().size(); ++i)
        if (program.findFunction(*program.modules()[i], capture.kernel) == program.idOf(*request.kernel))
            capture.module = i;

    emulator::DeviceMemory& memory = program.memory();
    std::vector<const Allocation*> reached;
    std::set<const Allocation*> seen{nullptr};
    const auto reach = [&](Address pointer) {
        const Allocation* allocation = memory.find(pointer, 0);
        if (seen.insert(allocation).second) reached.push_back(allocation);
        return pointer;
    };
    for (emulator::Argument& argument : capture.arguments) forEachWord(argument, reach);
    for (const Allocation* variable : program.footprint(*request.kernel).variables) reach(variable->base);
    for (const std::uint64_t handle : textureHandles) {
        const emulator::Texture* texture = memory.findTexture(handle);
        if (texture == nullptr || memory.find(texture->texels, 0) == nullptr) continue;
        capture.textures.push_back({handle, *texture});
        reach(texture->texels);
    }
    while (capture.arrays.size() < reached.size()) {
        const Allocation& next = *reached[capture.arrays.size()];
        if (next.info.bytes > limitBytes) return std::nullopt;
        limitBytes -= next.info.bytes;
        forEachWord(capture.arrays.emplace_back(copyOf(next)).bytes, reach);
    }
    nameVariables(program, capture);
    return capture;
}

Result<emulator::LaunchRequest> restoreLaunch(const Capture& capture, emulator::Program& program) {
    const auto kernel = capture.module < program.modules().size()
                            ? program.findFunction(*program.modules()[capture.module], capture.kernel)
                            : std::nullopt;
    if (!kernel)
        return fail(fmt::format("This code has no kernel {}.", ptx::functionName(capture.kernel)),
                    "Run the program again, and choose the launch anew.");

    std::map<Address, Allocation*> placeByOldAddress;
    for (const CapturedArray& array : capture.arrays) {
        const auto place = placeArray(array, program);
        if (!place) return fail(place.error());
        placeByOldAddress[array.address] = *place;
    }
    const auto moved = [&](Address pointer) {
        if (const auto after = placeByOldAddress.upper_bound(pointer); after != placeByOldAddress.begin())
            if (const auto& [old, place] = *std::prev(after); pointer - old <= place->info.bytes)
                return place->base + (pointer - old);
        return pointer;
    };
    for (const auto& [old, place] : placeByOldAddress) forEachWord(place->bytes(), moved);
    for (CapturedTexture captured : capture.textures) {
        captured.texture.texels = moved(captured.texture.texels);
        if (const auto made = program.memory().createTexture(captured.texture, captured.handle); !made)
            return fail(made.error());
    }
    emulator::LaunchRequest request{.kernel = &program.function(*kernel),
                                    .config = capture.config,
                                    .arguments = capture.arguments,
                                    .optInSharedBytes = capture.optInSharedBytes,
                                    .cooperative = capture.cooperative};
    for (emulator::Argument& argument : request.arguments) forEachWord(argument, moved);
    return request;
}

}  // namespace warpglass::timeline

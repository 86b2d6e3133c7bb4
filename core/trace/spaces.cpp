#include "core/trace/spaces.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/say.hpp"
#include "core/trace/variables.hpp"

namespace warpglass::trace {
namespace {

// A kernel that calls malloc in every thread has thousands.
constexpr std::size_t mostArraysOfAnOwner = 32;

Home homeOf(const Array& array) {
    if (array.isTexture) return Home::Texture;
    switch (array.space) {
        case ptx::Space::Local: return Home::Local;
        case ptx::Space::Shared: return Home::Shared;
        case ptx::Space::Constant: return Home::Constant;
        default: return Home::Global;
    }
}

void addArrays(const Trace& trace, std::uint64_t owner, const emulator::Window& window,
               std::vector<ArrayId>& arrays) {
    const std::size_t most = arrays.size() + mostArraysOfAnOwner;
    for (auto entry = trace.arraysByOwner.lower_bound({owner, window.base});
         entry != trace.arraysByOwner.end() && entry->first.first == owner &&
         window.holds(entry->first.second) && arrays.size() < most;
         ++entry)
        if (trace.arrays[entry->second].isVisible) arrays.push_back(entry->second);
}

}  // namespace

std::vector<ArrayId> arraysOf(const Trace& trace, ThreadId thread, Span span) {
    std::vector<ArrayId> arrays;
    addArrays(trace, thread.block, emulator::sharedWindow, arrays);
    addArrays(trace, 0, emulator::deviceWindow, arrays);
    const std::optional<WarpId> warp = trace.findWarp(thread);
    const std::optional<Viewpoint> viewpoint = warp ? viewpointOf(trace, *warp, span) : std::nullopt;
    if (!viewpoint) return arrays;
    FrameId outermost = viewpoint->frame;
    while (trace.frames[outermost].caller) outermost = *trace.frames[outermost].caller;
    addArrays(trace, outermost, emulator::localWindow, arrays);
    if (viewpoint->frame != outermost) addArrays(trace, viewpoint->frame, emulator::localWindow, arrays);
    return arrays;
}

std::array<std::vector<Resident>, homeCount> residentsOf(const Trace& trace, ThreadId thread, Span span) {
    std::array<std::vector<Resident>, homeCount> residents;
    const auto at = [&](Home home) -> std::vector<Resident>& {
        return residents[static_cast<std::size_t>(home)];
    };
    const std::uint32_t lane = thread.thread % lanesPerWarp;
    const std::vector<AccessId> accesses = trace.accessesIn(span);
    for (const ArrayId id : arraysOf(trace, thread, span)) {
        Resident& resident = at(homeOf(trace.arrays[id]))
                                 .emplace_back(Resident{.label = declarationOf(trace.arrays[id]),
                                                        .array = id,
                                                        .name = trace.arrays[id].info.name});
        for (const AccessId index : accesses) {
            const Access& access = trace.accesses[index];
            if (access.array != id) continue;
            resident.isRead = resident.isRead || access.kind != AccessKind::Store;
            resident.isWritten = resident.isWritten || access.writes();
        }
    }
    const std::optional<WarpId> warp = trace.findWarp(thread);
    const std::optional<Viewpoint> viewpoint = warp ? viewpointOf(trace, *warp, span) : std::nullopt;
    if (!viewpoint) return residents;
    const bool useRegisters =
        !trace.module->debug && trace.runsCode(span) && trace.warpAt(span.first) == warp;
    for (const Variable& variable :
         useRegisters ? registersOf(trace, span) : variablesAt(trace, *viewpoint, span, 8)) {
        const bool isParameter = variable.space == ptx::Space::Param;
        if (variable.space && !isParameter) continue;
        const bool isPointer = trace.debugInfo.types[variable.type].kind == ptx::SourceType::Kind::Pointer;
        const std::string value = formatValue(trace, variable.type, variable.after,
                                              lane * variable.laneStride, viewpoint->frame, 8);
        // The hardware passes a kernel's parameters in constant memory.
        at(isParameter ? Home::Constant : Home::Registers)
            .push_back({.label = isParameter && isPointer ? say("pointer {}", variable.name)
                                                          : fmt::format("{} = {}", variable.name, value),
                        .isWritten = emulator::hasLane(variable.changed(0, 8), lane),
                        .name = variable.name});
    }
    return residents;
}

std::string declarationOf(const Array& array) {
    if (array.info.scalar) return array.info.name;
    if (array.info.dimensions.size() < 2) return fmt::format("{}[{}]", array.info.name, array.elementCount());
    std::string text = array.info.name;
    for (const std::uint64_t length : array.info.dimensions) text += fmt::format("[{}]", length);
    return text;
}

}  // namespace warpglass::trace

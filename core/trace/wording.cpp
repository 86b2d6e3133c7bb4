#include "core/trace/wording.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/launch/count.hpp"
#include "core/trace/contents.hpp"
#include "core/trace/values.hpp"

namespace warpglass::trace {

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural) {
    if (count != 1 && !plural.empty()) return fmt::format("{} {}", groupedDigits(count), plural);
    return fmt::format("{} {}{}", groupedDigits(count), noun, count == 1 ? "" : "s");
}

std::string lineName(const Trace& trace, emulator::LineId line) {
    const SourceLine& where = trace.lines[line];
    if (where.file == trace.lines[trace.kernel->ops.back().attribution.line].file)
        return fmt::format("line {}", where.line);
    return fmt::format("line {} of {}", where.line, where.file.substr(where.file.find_last_of('/') + 1));
}

std::string warpName(const Trace& trace, WarpId id) {
    const Warp& warp = trace.warps[id];
    if (trace.firstWarpOfBlock.size() == 1) return fmt::format("warp {}", warp.index);
    return fmt::format("warp {} of block {}", warp.index,
                       describe(unflatten(warp.block, trace.config.grid), trace.config.grid));
}

std::string threadName(const Trace& trace, ThreadId thread) {
    return "thread " + describe(unflatten(thread.thread, trace.config.block), trace.config.block);
}

std::string_view spaceName(ptx::Space space) {
    switch (space) {
        case ptx::Space::Shared: return "shared memory";
        case ptx::Space::Local: return "local memory";
        case ptx::Space::Constant: return "constant memory";
        case ptx::Space::Param: return "the kernel's parameters";
        default: return "global memory";
    }
}

std::string verbOf(AccessKind kind, bool isPlural) {
    constexpr std::array verbs{"read", "write", "update", "sample"};
    return std::string(verbs[static_cast<std::size_t>(kind)]) + (isPlural ? "" : "s");
}

std::string percentage(std::uint64_t part, std::uint64_t whole) {
    return fmt::format("{:.3g}%", 100.0 * static_cast<double>(part) /
                                      static_cast<double>(std::max<std::uint64_t>(whole, 1)));
}

std::string valueOf(const Trace& trace, const Access& access, std::uint32_t lane) {
    const Array& array = trace.arrays[access.array];
    const Contents bytes = bytesOf(trace, access, lane);
    const FrameId frame = trace.instructions[access.time].frame;
    if (access.bytes == array.info.elementBytes)
        return formatValue(trace, array.elementType, bytes, 0, frame, 10);
    // A member of a struct, or several elements at once.
    const std::uint64_t within = offsetsOf(trace, access)[lane] % array.info.elementBytes;
    for (const Leaf& leaf : leavesOf(trace.debugInfo, array.elementType, 256)) {
        const std::uint64_t size = trace.debugInfo.types[leaf.type].bytes;
        if (leaf.offset != within || size > access.bytes) continue;
        const std::string first = formatValue(trace, leaf.type, bytes, 0, frame, 10);
        return size == access.bytes ? first : "{" + first + ", …}";
    }
    return "a part of it";
}

}  // namespace warpglass::trace

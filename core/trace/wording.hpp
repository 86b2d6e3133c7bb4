// The small phrases that sentences and views share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/trace/trace.hpp"

namespace warpglass::trace {

/// "1 lane", "1,024 bytes". `plural` is needed only where adding an s is wrong.
std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural = {});

/// "line 9", or "line 9 of helpers.cuh" outside the kernel's own file.
std::string lineName(const Trace& trace, emulator::LineId line);

/// "warp 2", or "warp 2 of block 1" if several blocks are recorded.
std::string warpName(const Trace& trace, WarpId warp);

/// "thread 5" or "thread (5,1)", within its block.
std::string threadName(const Trace& trace, ThreadId thread);

/// "shared memory".
std::string_view spaceName(ptx::Space space);

/// "reads", "writes", "updates" or "samples".
std::string verbOf(AccessKind kind, bool isPlural = false);

/// "100%", "12.5%".
std::string percentage(std::uint64_t part, std::uint64_t whole);

/// What one lane read, or what was there after its write: "3", "{1, 2}".
std::string valueOf(const Trace& trace, const Access& access, std::uint32_t lane);

}  // namespace warpglass::trace

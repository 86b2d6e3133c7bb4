// The kernel's variables, sorted by where they live.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/trace/trace.hpp"

namespace warpglass::trace {

enum class Home : std::uint8_t { Registers, Local, Shared, Global, Constant, Texture };
inline constexpr std::size_t homeCount = 6;

struct Resident {
    std::string label;  ///< "t = 5", "tile[32][33]".
    std::optional<ArrayId> array;
    bool isRead = false;  ///< By the step.
    bool isWritten = false;
    std::string name;  ///< "t", "tile".
    bool operator==(const Resident&) const = default;
};

/// By Home, as `thread` sees them after `span`.
std::array<std::vector<Resident>, homeCount> residentsOf(const Trace& trace, ThreadId thread, Span span);

/// The arrays worth showing that `thread` can reach: shared ones first, and its local ones last.
std::vector<ArrayId> arraysOf(const Trace& trace, ThreadId thread, Span span);

/// "tile[32][33]", or a single variable's name.
std::string declarationOf(const Array& array);

}  // namespace warpglass::trace

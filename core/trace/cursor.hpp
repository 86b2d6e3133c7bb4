#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/trace/trace.hpp"

namespace warpglass::trace {

enum class Unit : std::uint8_t { Line, Instruction, Access };
enum class Direction : std::uint8_t { Forward, Back };

struct Breakpoint {
    SourceLine where;
    std::optional<std::uint64_t> block;   ///< Only in this block, by flat index.
    std::optional<std::uint32_t> thread;  ///< Only for this thread of a block, by flat index.
    bool operator==(const Breakpoint&) const = default;
};

/// A place in a trace. It stands on the step that has just run: number 0 is before the first, and number
/// count() is Trace::endSpan(). A move that finds nowhere to go returns false and stays.
class Cursor {
public:
    explicit Cursor(std::shared_ptr<const Trace> trace) : trace_(std::move(trace)) {}

    const Trace& trace() const { return *trace_; }
    Span span() const { return span_; }
    bool operator==(const Cursor&) const = default;

    /// The step's warp and line. Empty at the start and at the end.
    std::optional<WarpId> warp() const;
    std::optional<SourceLine> line() const;
    /// The line of the step's (last) instruction in the PTX text, or 0.
    int ptxLine() const;

    std::uint32_t count(Unit unit) const;
    /// The number of the step that holds the cursor or, between two accesses, of the earlier one.
    std::uint32_t number(Unit unit) const { return numberAt(unit, span_.end); }
    /// The same for any time, such as one past an entry of Trace::barriers.
    std::uint32_t numberAt(Unit unit, Time end) const;
    void seek(Unit unit, std::uint32_t number);
    /// To the step that holds this instruction.
    void seekTime(Unit unit, Time time);

    /// With `only`, the steps of other warps are passed over.
    bool step(Unit unit, Direction direction, std::optional<WarpId> only = {});
    /// To where a barrier is released or, with `only`, to where that warp arrives at one.
    bool toBarrier(Direction direction, std::optional<WarpId> only = {});
    bool toBreakpoint(std::span<const Breakpoint> breakpoints, Direction direction,
                      std::optional<WarpId> only = {});
    /// Gives the index of the entry of Trace::problems that it went to.
    std::optional<std::size_t> toProblem(Direction direction);

    /// Whether the cursor's step is where one of these stops. For playing.
    bool isAtBreakpoint(std::span<const Breakpoint> breakpoints) const;

private:
    Span spanOf(Unit unit, std::uint32_t number) const;
    template <class Wanted>
    bool search(Unit unit, Direction direction, const Wanted& wanted);

    std::shared_ptr<const Trace> trace_;
    Span span_;
};

}  // namespace warpglass::trace

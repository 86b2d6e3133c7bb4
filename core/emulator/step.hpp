// What an instruction's handler works with, and the glue that turns a scalar function into a handler.
#pragma once

#include <bit>
#include <type_traits>
#include <utility>

#include "core/emulator/code.hpp"
#include "core/emulator/lanes.hpp"
#include "core/emulator/observer.hpp"

namespace warpglass::emulator {

struct Machine;

struct Step {
    const Op* op;
    Row* rows;
    LaneMask lanes;
    std::uint64_t moment;
    Machine& machine;
    Warp& warp;
    Path& path;

    Row& result(std::size_t i = 0) const { return rows[op->results[i]]; }
    const Row& source(std::size_t i) const { return rows[op->sources[i]]; }
    /// A predicate that may be written with "!".
    bool condition(std::size_t i, std::uint32_t lane) const {
        return ((source(i)[lane] ^ op->negatedSources >> i) & 1) != 0;
    }
    /// Whether anything can depend on the instruction's result.
    bool usesResult() const { return frame().uses(op->resultUse); }
    Frame& frame() const { return *path.frame; }
    Site site() const { return op->attribution.within(frame().callSite); }
    WarpStep view() const { return {&warp, &frame(), op, path.lanes, lanes, site(), moment}; }
};

template <class T>
T fromBits(std::uint64_t bits) {
    if constexpr (std::is_same_v<T, float>)
        return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    else if constexpr (std::is_same_v<T, double>)
        return std::bit_cast<double>(bits);
    else if constexpr (std::is_same_v<T, bool>)
        return (bits & 1) != 0;
    else
        return static_cast<T>(bits);
}

template <class T>
std::uint64_t toBits(T value) {
    if constexpr (std::is_same_v<T, float>)
        return std::bit_cast<std::uint32_t>(value);
    else if constexpr (std::is_same_v<T, double>)
        return std::bit_cast<std::uint64_t>(value);
    else
        return static_cast<std::uint64_t>(value);
}

/// result[lane] = valueOf(lane) for the given lanes. `valueOf` may read that same lane of `result`.
template <class Value, class ValueOf>
void fillLanes(std::array<Value, lanesPerWarp>& result, LaneMask lanes, ValueOf valueOf) {
    if (lanes != allLanes) {
        forEachLane(lanes, [&](std::uint32_t lane) { result[lane] = valueOf(lane); });
        return;
    }
#if !defined(__clang__)
#pragma GCC ivdep
#endif
    for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane) result[lane] = valueOf(lane);
}

namespace detail {

template <class... Sources, class Function, std::size_t... i>
void applyToSources(Step& step, Function function, std::index_sequence<i...>) {
    const std::array<const Row*, sizeof...(i)> rows{&step.source(i)...};
    fillLanes(step.result(), step.lanes,
              [=](std::uint32_t lane) { return toBits(function(fromBits<Sources>((*rows[i])[lane])...)); });
}

template <auto function, class Result, class... Sources>
void apply(Step& step, Result (*)(Sources...)) {
    applyToSources<Sources...>(
        step, [](Sources... values) { return function(values...); }, std::index_sequence_for<Sources...>{});
}

template <auto function, class Result, class... Sources>
void applyWithOp(Step& step, Result (*)(const Op&, Sources...)) {
    applyToSources<Sources...>(
        step, [&op = *step.op](Sources... values) { return function(op, values...); },
        std::index_sequence_for<Sources...>{});
}

}  // namespace detail

/// The handler for `result = function(sources…)`. The function's parameters say how the sources are read.
template <auto function>
[[gnu::flatten]] void lanewise(Step& step) {
    detail::apply<function>(step, function);
}

/// The handler for `result = function(op, sources…)`.
template <auto function>
void lanewiseWithOp(Step& step) {
    detail::applyWithOp<function>(step, function);
}

}  // namespace warpglass::emulator

#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/launch/dim3.hpp"

// Builds a hot loop twice, and lets the loader pick the version with AVX2 and FMA where the CPU has them.
#if defined(__x86_64__) && defined(__GNUC__) && !defined(__clang__) && !defined(__CUDACC__)
#define WARPGLASS_HOT_LOOP [[gnu::target_clones("arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define WARPGLASS_HOT_LOOP
#endif

namespace warpglass::emulator {

/// Bit n stands for lane n.
using LaneMask = std::uint32_t;
inline constexpr LaneMask allLanes = 0xffffffff;

/// One register across a warp. A narrow value sits in the low bits; the bits above it mean nothing.
using Row = std::array<std::uint64_t, lanesPerWarp>;

constexpr LaneMask laneBit(std::uint32_t lane) {
    return LaneMask{1} << lane;
}

constexpr bool hasLane(LaneMask lanes, std::uint32_t lane) {
    return (lanes >> lane & 1) != 0;
}

/// `lanes` must not be empty.
constexpr std::uint32_t firstLane(LaneMask lanes) {
    return static_cast<std::uint32_t>(std::countr_zero(lanes));
}

constexpr std::uint32_t countLanes(LaneMask lanes) {
    return lanes == allLanes ? lanesPerWarp : static_cast<std::uint32_t>(std::popcount(lanes));
}

/// The lowest `count` bits.
constexpr std::uint64_t lowBits(std::uint32_t count) {
    return count >= 64 ? UINT64_MAX : (std::uint64_t{1} << count) - 1;
}

template <class Visit>
constexpr void forEachLane(LaneMask lanes, Visit&& visit) {
    for (; lanes != 0; lanes &= lanes - 1) visit(firstLane(lanes));
}

/// The lanes, out of all 32, for which `holds` is true. Written so that the compiler can vectorise it.
template <class Predicate>
LaneMask lanesWhere(Predicate&& holds) {
    static constexpr Row bits = [] {
        Row row{};
        for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane) row[lane] = laneBit(lane);
        return row;
    }();
    std::uint64_t lanes = 0;
    for (std::uint32_t lane = 0; lane < lanesPerWarp; ++lane)
        lanes |= bits[lane] & (0 - std::uint64_t{holds(lane)});
    return static_cast<LaneMask>(lanes);
}

/// Scatters the bits of `value`, for digests of the machine's state.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value = (value ^ value >> 32) * 0x9e3779b97f4a7c15;
    return value ^ value >> 29;
}

}  // namespace warpglass::emulator

#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/base/result.hpp"

namespace warpglass {

inline constexpr std::uint32_t lanesPerWarp = 32;

/// A size along three axes, like CUDA's dim3.
struct Dim3 {
    std::uint32_t x = 1, y = 1, z = 1;
    bool operator==(const Dim3&) const = default;
};

/// A position inside a Dim3, like CUDA's uint3.
struct Index3 {
    std::uint32_t x = 0, y = 0, z = 0;
    bool operator==(const Index3&) const = default;
};

inline constexpr std::string_view axisNames = "xyz";

/// The member x, y or z of a Dim3 or an Index3, for axis 0, 1 or 2.
template <class Triple>
constexpr auto& along(Triple& triple, int axis) {
    return axis == 0 ? triple.x : axis == 1 ? triple.y : triple.z;
}

/// x * y * z. It fits for every legal grid and block; anything larger saturates.
constexpr std::uint64_t volume(Dim3 size) {
    std::uint64_t product = 0;
    return __builtin_mul_overflow(std::uint64_t{size.x} * size.y, size.z, &product) ? UINT64_MAX : product;
}

/// CUDA's linear order: x varies fastest, then y, then z.
constexpr std::uint64_t flatten(Index3 index, Dim3 size) {
    return (std::uint64_t{index.z} * size.y + index.y) * size.x + index.x;
}

constexpr Index3 unflatten(std::uint64_t flat, Dim3 size) {
    return {static_cast<std::uint32_t>(flat % size.x), static_cast<std::uint32_t>(flat / size.x % size.y),
            static_cast<std::uint32_t>(flat / size.x / size.y)};
}

constexpr std::uint64_t warpsPerBlock(Dim3 block) {
    return volume(block) / lanesPerWarp + (volume(block) % lanesPerWarp != 0 ? 1 : 0);
}

/// Reads "256", "3x2", "3,2,1" or "dim3(3, 2)". Zero is read too: whether it may launch is another question.
Result<Dim3> parseDim3(std::string_view text);

/// As many coordinates as `size` has axes in use: "5", "(5,1)" or "(5,1,0)".
std::string describe(Index3 index, Dim3 size);

}  // namespace warpglass

#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace warpglass::ptx {

/// PTX's fundamental types. B is untyped bits.
enum class Type : std::uint8_t {
    Pred,
    B8,
    B16,
    B32,
    B64,
    U8,
    U16,
    U32,
    U64,
    S8,
    S16,
    S32,
    S64,
    F16,
    F16x2,
    Bf16,
    Bf16x2,
    F32,
    F64,
    B128,
};

/// Where data lives. An instruction that names no space takes a Generic address, which may point into any.
enum class Space : std::uint8_t { Generic, Global, Shared, Local, Constant, Param };

/// From a name without its dot, such as "u32".
std::optional<Type> typeNamed(std::string_view name);
std::optional<Space> spaceNamed(std::string_view name);

std::uint32_t sizeOf(Type type);

constexpr bool isSigned(Type type) {
    return type >= Type::S8 && type <= Type::S64;
}
constexpr bool isInteger(Type type) {
    return type >= Type::B8 && type <= Type::S64;
}
constexpr bool isHalf(Type type) {
    return type >= Type::F16 && type <= Type::Bf16x2;
}
constexpr bool isFloat(Type type) {
    return type >= Type::F16 && type <= Type::F64;
}

}  // namespace warpglass::ptx

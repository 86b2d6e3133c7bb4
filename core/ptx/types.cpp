#include "core/ptx/types.hpp"

#include <array>

namespace warpglass::ptx {
namespace {

struct TypeRow {
    std::string_view name;
    std::uint32_t bytes;
};

// In the order of Type.
constexpr std::array<TypeRow, 20> typeRows{{
    {"pred", 1},  {"b8", 1},   {"b16", 2},    {"b32", 4}, {"b64", 8}, {"u8", 1},    {"u16", 2},
    {"u32", 4},   {"u64", 8},  {"s8", 1},     {"s16", 2}, {"s32", 4}, {"s64", 8},   {"f16", 2},
    {"f16x2", 4}, {"bf16", 2}, {"bf16x2", 4}, {"f32", 4}, {"f64", 8}, {"b128", 16},
}};

}  // namespace

std::optional<Type> typeNamed(std::string_view name) {
    for (std::size_t i = 0; i < typeRows.size(); ++i)
        if (typeRows[i].name == name) return static_cast<Type>(i);
    return std::nullopt;
}

std::optional<Space> spaceNamed(std::string_view name) {
    if (name == "global") return Space::Global;
    if (name == "shared" || name == "shared::cta" || name == "shared::cluster") return Space::Shared;
    if (name == "local") return Space::Local;
    if (name == "const") return Space::Constant;
    if (name == "param" || name == "param::entry" || name == "param::func") return Space::Param;
    return std::nullopt;
}

std::uint32_t sizeOf(Type type) {
    return typeRows[static_cast<std::size_t>(type)].bytes;
}

}  // namespace warpglass::ptx

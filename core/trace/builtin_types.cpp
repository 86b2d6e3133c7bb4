#include "core/trace/builtin_types.hpp"

#include <algorithm>
#include <string>

namespace warpglass::trace {
namespace {

using Kind = ptx::SourceType::Kind;

struct ScalarRow {
    std::string_view name;
    std::string_view vectorName;
    Kind kind;
    std::uint32_t bytes;
};

constexpr ScalarRow scalarRows[] = {
    {"bool", "", Kind::Bool, 1},
    {"char", "", Kind::Char, 1},
    {"signed char", "char", Kind::Signed, 1},
    {"unsigned char", "uchar", Kind::Unsigned, 1},
    {"short", "short", Kind::Signed, 2},
    {"unsigned short", "ushort", Kind::Unsigned, 2},
    {"int", "int", Kind::Signed, 4},
    {"unsigned int", "uint", Kind::Unsigned, 4},
    {"long", "long", Kind::Signed, 8},
    {"unsigned long", "ulong", Kind::Unsigned, 8},
    {"long long", "longlong", Kind::Signed, 8},
    {"unsigned long long", "ulonglong", Kind::Unsigned, 8},
    {"__half", "__half", Kind::Float, 2},
    {"float", "float", Kind::Float, 4},
    {"double", "double", Kind::Float, 8},
};

ptx::TypeIndex findOrAdd(ptx::DebugInfo& info, ptx::SourceType type) {
    const auto known = std::ranges::find_if(info.types, [&](const ptx::SourceType& other) {
        return other.name == type.name && other.kind == type.kind && other.bytes == type.bytes;
    });
    if (known != info.types.end()) return static_cast<ptx::TypeIndex>(known - info.types.begin());
    info.types.push_back(std::move(type));
    return static_cast<ptx::TypeIndex>(info.types.size() - 1);
}

std::string_view withoutQualifiers(std::string_view name) {
    for (const std::string_view qualifier : {" volatile", " const"})
        if (name.ends_with(qualifier)) name.remove_suffix(qualifier.size());
    return name;
}

}  // namespace

ptx::TypeIndex builtinType(ptx::DebugInfo& info, std::string_view name) {
    name = withoutQualifiers(name);
    if (name.empty()) return 0;
    const bool isVector = name.back() >= '1' && name.back() <= '4';
    for (const ScalarRow& row : scalarRows) {
        if (isVector ? row.vectorName != name.substr(0, name.size() - 1) : row.name != name) continue;
        const ptx::TypeIndex scalar =
            findOrAdd(info, {.kind = row.kind, .name = std::string(row.name), .bytes = row.bytes});
        if (!isVector) return scalar;
        ptx::SourceType vector{.kind = Kind::Struct, .name = std::string(name)};
        for (int axis = 0; axis < name.back() - '0'; ++axis) {
            vector.members.push_back({std::string(1, "xyzw"[axis]), scalar, vector.bytes});
            vector.bytes += row.bytes;
        }
        return findOrAdd(info, std::move(vector));
    }
    return 0;
}

ptx::TypeIndex builtinType(ptx::DebugInfo& info, ptx::Type type) {
    switch (type) {
        case ptx::Type::Pred: return builtinType(info, "bool");
        case ptx::Type::F16: return builtinType(info, "__half");
        case ptx::Type::F32: return builtinType(info, "float");
        case ptx::Type::F64: return builtinType(info, "double");
        default: break;
    }
    // PTX loads and stores signed integers as unsigned ones, and signed ones are the more common.
    switch (ptx::sizeOf(type)) {
        case 1: return builtinType(info, "unsigned char");
        case 2: return builtinType(info, "short");
        case 4: return builtinType(info, "int");
        default: return builtinType(info, "long long");
    }
}

}  // namespace warpglass::trace

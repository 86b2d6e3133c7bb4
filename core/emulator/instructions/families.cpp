#include "core/emulator/instructions/families.hpp"

#include <map>

#include <fmt/core.h>

namespace warpglass::emulator {
namespace {

struct Speciality {
    std::string_view name;
    std::string_view belongsTo;
};

constexpr Speciality specialities[] = {
    {"wmma", "tensor cores"},
    {"mma", "tensor cores"},
    {"wgmma", "tensor cores"},
    {"ldmatrix", "tensor cores"},
    {"stmatrix", "tensor cores"},
    {"movmatrix", "tensor cores"},
    {"tcgen05", "tensor cores"},
    {"tensormap", "tensor maps"},
    {"multimem", "accesses to several GPUs"},
    {"mapa", "clusters"},
    {"getctarank", "clusters"},
    {"suld", "surfaces"},
    {"sust", "surfaces"},
    {"sured", "surfaces"},
    {"suq", "surfaces"},
    {"tld4", "texture gathers"},
    {"txq", "texture queries"},
    {"alloca", "stack arrays whose size is only known at run time"},
};

bool accepts(const OpcodeRow& row, const Decoder& decoder) {
    switch (row.accepts) {
        case Accepts::Integers: return ptx::isInteger(decoder.peekType());
        case Accepts::Floats:
            return decoder.peekType() == ptx::Type::F32 || decoder.peekType() == ptx::Type::F64;
        case Accepts::Halves: return ptx::isHalf(decoder.peekType());
        default: return true;
    }
}

std::multimap<std::string_view, OpcodeRow> collectRows() {
    std::multimap<std::string_view, OpcodeRow> rows;
    for (const OpcodeRows family : {integerRows(), bitwiseRows(), packedRows(), floatRows(), halfRows(),
                                    compareRows(), convertRows(), moveRows(), loadStoreRows(), atomicRows(),
                                    asynchronousRows(), textureRows(), controlRows(), warpRows()})
        for (const OpcodeRow& row : family) rows.emplace(row.name, row);
    return rows;
}

}  // namespace

void decodeInstruction(Decoder& decoder) {
    static const auto rows = collectRows();
    if (decodeIntegerPair(decoder)) return;
    const auto [first, last] = rows.equal_range(decoder.name());
    for (auto row = first; row != last; ++row)
        if (accepts(row->second, decoder)) return row->second.decode(decoder);
    for (const Speciality& speciality : specialities)
        if (speciality.name == decoder.name())
            decoder.refuse(fmt::format("{} are not emulated", speciality.belongsTo));
    decoder.refuse(first == last ? "this instruction is not supported" : "its type is not supported");
}

}  // namespace warpglass::emulator

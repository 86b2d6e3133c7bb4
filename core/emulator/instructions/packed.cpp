// Integers packed two or four to a word, behind __vadd4, __vimax_s16x2 and their kin; and the three video
// instructions on whole words that CUB uses.
#include <algorithm>

#include "core/base/say.hpp"
#include "core/emulator/instructions/families.hpp"
#include "core/emulator/step.hpp"

namespace warpglass::emulator {
namespace packed {
namespace {

using ptx::Type;
using Word = std::uint32_t;

/// The low bits of Op::mode. Op::type and Op::sourceType are those of one part.
enum Operation : Word {
    Add,
    Subtract,
    Average,
    Distance,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast
};
constexpr Word sumsParts = 16;

std::int64_t combine(Word operation, std::int64_t a, std::int64_t b) {
    switch (operation) {
        case Add: return a + b;
        case Subtract: return a - b;
        case Average: return (a + b + (a + b >= 0 ? 1 : 0)) >> 1;
        case Distance: return std::abs(a - b);
        case Min: return std::min(a, b);
        case Max: return std::max(a, b);
        case Equal: return a == b;
        case Unequal: return a != b;
        case Less: return a < b;
        case AtMost: return a <= b;
        case Greater: return a > b;
        default: return a >= b;
    }
}

Word onEachPart(const Op& op, Word a, Word b, Word c) {
    const Extension read(op.sourceType), result(op.type);
    const auto smallest = -static_cast<std::int64_t>(result.sign),
               largest = smallest + static_cast<std::int64_t>(result.mask);
    Word joined = 0;
    for (Word shift = 0; shift < 32; shift += 8 * ptx::sizeOf(op.type)) {
        std::int64_t part = combine(op.mode % sumsParts, static_cast<std::int64_t>(read(a >> shift)),
                                    static_cast<std::int64_t>(read(b >> shift)));
        if (op.modifiers.saturate) part = std::clamp(part, smallest, largest);
        if (op.modifiers.relu) part = std::max<std::int64_t>(part, 0);
        joined |= static_cast<Word>((part & result.mask) << shift);
        c += static_cast<Word>(part);
    }
    return op.mode >= sumsParts ? c : joined;
}

/// Op::mode is 0 for vadd, 1 for vshl and 2 for vshr.
Word thenAdd(const Op& op, Word a, Word b, Word c) {
    const std::uint64_t wide = Extension(op.sourceType)(a);
    const Word amount = std::min(b, 32U);
    return static_cast<Word>(op.mode == 0 ? wide + b : op.mode == 1 ? wide << amount : wide >> amount) + c;
}

void decodeThenAdd(Decoder& d) {
    d.op.type = d.takeType();
    d.op.sourceType = d.takeType();
    d.takeType();
    d.op.mode = d.name() == "vadd" ? 0 : d.name() == "vshl" ? 1 : 2;
    d.needOneOf({"add"});
    if (d.op.mode != 0) d.needOneOf({"clamp"});
    d.op.operations = 2;
    d.compute(OpKind::Arithmetic, lanewiseWithOp<thenAdd>, {Type::B32, Type::B32, Type::B32});
}

Type takePartType(Decoder& d) {
    const bool isSigned = ptx::isSigned(d.takeType());
    return d.name().ends_with('4') ? (isSigned ? Type::S8 : Type::U8) : (isSigned ? Type::S16 : Type::U16);
}

template <Operation operation>
void decodeVideo(Decoder& d) {
    d.op.type = takePartType(d);
    d.op.sourceType = takePartType(d);
    if ((operation == Equal ? d.op.type : takePartType(d)) != d.op.sourceType)
        d.refuse(say("its operands differ in sign"));
    d.op.mode = operation + (operation == Equal ? d.needOneOf({"eq", "ne", "lt", "le", "gt", "ge"}) : 0) +
                (d.take("add") ? sumsParts : 0);
    d.op.modifiers.saturate = d.take("sat");
    d.op.operations = static_cast<std::uint8_t>(4 / ptx::sizeOf(d.op.type));
    d.compute(OpKind::Arithmetic, lanewiseWithOp<onEachPart>, {Type::B32, Type::B32, Type::B32});
}

constexpr OpcodeRow rows[] = {
    {"vadd", decodeThenAdd},
    {"vshl", decodeThenAdd},
    {"vshr", decodeThenAdd},
    {"vadd2", decodeVideo<Add>},
    {"vadd4", decodeVideo<Add>},
    {"vsub2", decodeVideo<Subtract>},
    {"vsub4", decodeVideo<Subtract>},
    {"vavrg2", decodeVideo<Average>},
    {"vavrg4", decodeVideo<Average>},
    {"vabsdiff2", decodeVideo<Distance>},
    {"vabsdiff4", decodeVideo<Distance>},
    {"vmin2", decodeVideo<Min>},
    {"vmin4", decodeVideo<Min>},
    {"vmax2", decodeVideo<Max>},
    {"vmax4", decodeVideo<Max>},
    {"vset2", decodeVideo<Equal>},
    {"vset4", decodeVideo<Equal>},
};

}  // namespace
}  // namespace packed

OpcodeRows packedRows() {
    return packed::rows;
}

bool decodeIntegerPair(Decoder& d) {
    using namespace packed;
    if (d.name() != "add" && d.name() != "min" && d.name() != "max") return false;
    const auto type = d.takeOneOf({"s16x2", "u16x2"});
    if (!type) return false;
    d.op.type = d.op.sourceType = *type == 0 ? ptx::Type::S16 : ptx::Type::U16;
    d.op.mode = d.name() == "add" ? Add : d.name() == "min" ? Min : Max;
    d.op.modifiers.relu = d.take("relu");
    d.op.operations = 2;
    d.compute(OpKind::Arithmetic, lanewiseWithOp<onEachPart>, {ptx::Type::B32, ptx::Type::B32});
    d.addConstantSource(0);
    return true;
}

}  // namespace warpglass::emulator

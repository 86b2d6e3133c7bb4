// Arithmetic on half and bfloat16, alone or in pairs. It is done in double, and rounded once.
#include "core/emulator/instructions/families.hpp"
#include "core/emulator/instructions/float_rules.hpp"
#include "core/emulator/step.hpp"

namespace warpglass::emulator {
namespace half {
namespace {

using Function = double (*)(const Op&, double, double, double);

double add(const Op&, double a, double b, double) {
    return sumForNarrowing(a, b);
}
double subtract(const Op&, double a, double b, double) {
    return sumForNarrowing(a, -b);
}
double multiply(const Op&, double a, double b, double) {
    return a * b;
}
double fusedMultiplyAdd(const Op&, double a, double b, double c) {
    return sumForNarrowing(a * b, c);
}
double negate(const Op&, double a, double, double) {
    return -a;
}
double absolute(const Op&, double a, double, double) {
    return std::abs(a);
}
double least(const Op& op, double a, double b, double) {
    return extreme(false, op.modifiers.keepNan, a, b);
}
double greatest(const Op& op, double a, double b, double) {
    return extreme(true, op.modifiers.keepNan, a, b);
}
double powerOfTwo(const Op&, double a, double, double) {
    return std::exp2(a);
}
double hyperbolicTangent(const Op&, double a, double, double) {
    return std::tanh(a);
}

template <Function function>
std::uint32_t onEachHalf(const Op& op, std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const SmallFormat format = formatOf(op.type);
    std::uint32_t packed = 0;
    for (std::uint32_t shift = 0; shift < 16 * halvesIn(op.type); shift += 16) {
        const auto read = [&](std::uint32_t bits) { return readFloat(op.modifiers, op.type, bits >> shift); };
        double exact = clamped(op.modifiers, function(op, read(a), read(b), read(c)));
        // .ftz judges by the result rounded to full precision, which the doubled value still has.
        if (op.modifiers.flushSubnormals && narrow(2 * std::abs(exact), format) >> format.fractionBits < 2)
            exact *= 0;
        packed |= std::uint32_t{narrow(exact, format, op.modifiers.rounding)} << shift;
    }
    return packed;
}

template <Function function, std::size_t arity>
void decode(Decoder& d) {
    const ptx::Type type = d.op.type = d.takeType();
    d.take("approx");
    d.takeModifiers();
    d.needOperands(arity + 1);
    d.op.kind = OpKind::Arithmetic;
    d.op.run = lanewiseWithOp<onEachHalf<function>>;
    d.op.operations = static_cast<std::uint8_t>(halvesIn(type) * (arity == 3 ? 2 : 1));
    d.addResult(d.operand(0));
    for (std::size_t i = 1; i <= 3; ++i)
        i <= arity ? d.addSource(d.operand(i), type) : d.addConstantSource(0);
}

constexpr Accepts halves = Accepts::Halves;
constexpr OpcodeRow rows[] = {
    {"add", decode<add, 2>, halves},        {"sub", decode<subtract, 2>, halves},
    {"mul", decode<multiply, 2>, halves},   {"fma", decode<fusedMultiplyAdd, 3>, halves},
    {"neg", decode<negate, 1>, halves},     {"abs", decode<absolute, 1>, halves},
    {"min", decode<least, 2>, halves},      {"max", decode<greatest, 2>, halves},
    {"ex2", decode<powerOfTwo, 1>, halves}, {"tanh", decode<hyperbolicTangent, 1>, halves},
};

}  // namespace
}  // namespace half

OpcodeRows halfRows() {
    return half::rows;
}

}  // namespace warpglass::emulator

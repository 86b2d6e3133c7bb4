// Arithmetic on float and double. The approximate instructions give the correctly rounded value, which is
// within the error that PTX allows them, and need not be the hardware's last bit.
#include "core/base/say.hpp"
#include "core/emulator/instructions/directed_rounding.hpp"
#include "core/emulator/instructions/families.hpp"
#include "core/emulator/instructions/float_rules.hpp"
#include "core/emulator/step.hpp"
#include "core/emulator/vector_rows.hpp"

namespace warpglass::emulator {
namespace floating {
namespace {

using ptx::Type;

template <class T>
T add(T a, T b) {
    return preferringNan(b, a + b);
}
template <class T>
T subtract(T a, T b) {
    return preferringNan(b, a - b);
}
template <class T>
T multiply(T a, T b) {
    return preferringNan(b, a * b);
}
template <class T>
T divide(T a, T b) {
    return a / b;
}
template <class T>
T fusedMultiplyAdd(T a, T b, T c) {
    return preferringNan(b, preferringNan(c, std::fma(a, b, c)));
}
template <class T>
T absolute(T a) {
    return preferringNan(a, std::abs(a));
}
template <class T>
T negate(T a) {
    return preferringNan(a, -a);
}
template <class T>
T reciprocal(T a) {
    return 1 / a;
}
template <class T>
T squareRoot(T a) {
    return std::sqrt(a);
}
template <class T>
T reciprocalRoot(T a) {
    return static_cast<T>(1 / std::sqrt(double{a}));
}
template <class T>
T copySign(T sign, T magnitude) {
    return std::copysign(magnitude, sign);
}

float sine(float a) {
    return static_cast<float>(std::sin(double{flushed(a)}));
}
float cosine(float a) {
    return static_cast<float>(std::cos(double{a}));
}
float logarithm(float a) {
    return static_cast<float>(std::log2(double{a}));
}
float powerOfTwo(float a) {
    return static_cast<float>(std::exp2(double{a}));
}
float hyperbolicTangent(float a) {
    return static_cast<float>(std::tanh(double{a}));
}

/// div.approx multiplies by the reciprocal, which is zero for a divisor above 2^126.
float divideQuickly(float a, float b) {
    return std::abs(b) > 0x1p126F ? a * std::copysign(0.0F, b) : a / b;
}

/// rcp.approx.ftz.f64 and rsqrt.approx.ftz.f64 work on the upper 32 bits alone.
template <double (*function)(double)>
std::uint64_t onUpperHalf(std::uint64_t bits) {
    constexpr std::uint64_t upper = ~lowBits(32);
    const double value = function(flushed(fromBits<double>(bits & upper)));
    return std::isnan(value) ? 0x7fffffff00000000
                             : (toBits(flushed(value)) + (std::uint64_t{1} << 31)) & upper;
}

template <class T>
T minOrMax(const Op& op, T a, T b) {
    const bool flush = op.modifiers.flushSubnormals;
    return canonical(
        extreme(op.mode != 0, op.modifiers.keepNan, flush ? flushed(a) : a, flush ? flushed(b) : b));
}

template <class T>
bool testProperty(const Op& op, T a) {
    // In the order of decodeTest's list. PTX counts zero as normal.
    const std::array properties{std::isfinite(a),
                                std::isinf(a),
                                !std::isnan(a),
                                std::isnan(a),
                                std::isnormal(a) || a == 0,
                                std::fpclassify(a) == FP_SUBNORMAL};
    return properties[op.mode];
}

template <auto one, auto other>
constexpr bool isSameFunction = std::is_same_v<std::integral_constant<decltype(one), one>,
                                               std::integral_constant<decltype(other), other>>;

/// The function's result, rounded as an instruction says. The approximate ones take no rounding.
template <auto function, class T, class... Others>
T rounded(Rounding rounding, T a, Others... others) {
    const T nearest = function(a, others...);
    if (rounding == Rounding::Nearest) return nearest;
    if constexpr (isSameFunction<function, add<T>>)
        return roundedProductSum<T>(nearest, rounding, a, 1, others...);
    else if constexpr (isSameFunction<function, subtract<T>>)
        return roundedProductSum<T>(nearest, rounding, a, 1, -others...);
    else if constexpr (isSameFunction<function, fusedMultiplyAdd<T>>)
        return roundedProductSum(nearest, rounding, a, others...);
    else if constexpr (isSameFunction<function, multiply<T>>)
        return roundedProduct(nearest, rounding, a, others...);
    else if constexpr (isSameFunction<function, divide<T>>)
        return roundedQuotient(nearest, rounding, a, others...);
    else if constexpr (isSameFunction<function, reciprocal<T>>)
        return roundedQuotient<T>(nearest, rounding, 1, a);
    else if constexpr (isSameFunction<function, squareRoot<T>>)
        return roundedRoot(nearest, rounding, a);
    else
        return nearest;
}

/// Whether a result that was rounded to the smallest normal number would have stayed below it, had there been
/// more exponents. .ftz flushes such a result too. Doubling it shows this; only products and quotients can be
/// so.
template <auto function, class T, class... Others>
bool isTiny(Rounding rounding, T a, Others... others) {
    constexpr T limit = 2 * std::numeric_limits<T>::min();
    const std::array<T, 2> rest{others...};
    if constexpr (sizeof...(others) == 2)
        return std::abs(rounded<function>(rounding, 2 * a, rest[0], 2 * rest[1])) < limit;
    if constexpr (isSameFunction<function, multiply<T>> || isSameFunction<function, divide<T>>)
        return std::abs(rounded<function>(rounding, 2 * a, rest[0])) < limit;
    return false;
}

/// Wraps a function in the GPU's rules for NaN, and for .ftz and .sat.
template <auto function>
struct Ruled;

template <class T, class... Sources, T (*function)(Sources...)>
struct Ruled<function> {
    static constexpr std::size_t arity = sizeof...(Sources);

    static T plain(Sources... sources) { return canonical(function(sources...)); }

    static T modified(const Op& op, Sources... sources) {
        const Rounding rounding = op.modifiers.rounding;
        if (!op.modifiers.flushSubnormals)
            return canonical(clamped(op.modifiers, rounded<function>(rounding, sources...)));
        T value = flushed(rounded<function>(rounding, flushed(sources)...));
        if (std::abs(value) == std::numeric_limits<T>::min() &&
            isTiny<function>(rounding, flushed(sources)...))
            value *= 0;
        return canonical(clamped(op.modifiers, value));
    }
};

using Vectorised = Handler VectorHandlers::*;

template <auto function, Vectorised vector = nullptr>
void decodeAs(Decoder& d) {
    using Rules = Ruled<function>;
    const Type type = d.op.type = d.takeType();
    d.ignore({"approx", "full"});
    Handler run = lanewiseWithOp<Rules::modified>;
    if (!d.takeModifiers()) {
        run = lanewise<Rules::plain>;
        if constexpr (vector != nullptr) run = fastest(vector, run);
    }
    if (Rules::arity == 3) d.op.operations = 2;
    if (Rules::arity == 1) d.compute(OpKind::Arithmetic, run, {type});
    if (Rules::arity == 2) d.compute(OpKind::Arithmetic, run, {type, type});
    if (Rules::arity == 3) d.compute(OpKind::Arithmetic, run, {type, type, type});
}

template <auto forFloat, auto forDouble, Vectorised floatVector = nullptr, Vectorised doubleVector = nullptr>
void decodeEither(Decoder& d) {
    d.peekType() == Type::F32 ? decodeAs<forFloat, floatVector>(d) : decodeAs<forDouble, doubleVector>(d);
}

template <auto function>
void decodeFloatOnly(Decoder& d) {
    if (d.peekType() != Type::F32) d.refuse(say("its type is not supported"));
    decodeAs<function>(d);
}

void decodeDivide(Decoder& d) {
    d.take("approx") ? decodeFloatOnly<divideQuickly>(d)
                     : decodeEither<divide<float>, divide<double>, &VectorHandlers::divideFloats>(d);
}

template <auto forFloat, auto forDouble>
void decodeReciprocal(Decoder& d) {
    if (d.peekType() != Type::F64 || !d.take("ftz")) return decodeEither<forFloat, forDouble>(d);
    d.needOneOf({"approx"});
    d.op.type = d.takeType();
    d.compute(OpKind::Arithmetic, lanewise<onUpperHalf<forDouble>>, {Type::F64});
}

void decodeMinOrMax(Decoder& d) {
    const Type type = d.op.type = d.takeType();
    d.op.mode = d.name() == "max";
    d.takeModifiers();
    d.compute(OpKind::Arithmetic,
              type == Type::F32 ? lanewiseWithOp<minOrMax<float>> : lanewiseWithOp<minOrMax<double>>,
              {type, type});
}

void decodeCopySign(Decoder& d) {
    const Type type = d.op.type = d.takeType();
    d.compute(OpKind::Arithmetic, type == Type::F32 ? lanewise<copySign<float>> : lanewise<copySign<double>>,
              {type, type});
}

void decodeTest(Decoder& d) {
    const Type type = d.takeType();
    d.op.mode = d.needOneOf({"finite", "infinite", "number", "notanumber", "normal", "subnormal"});
    d.compute(OpKind::Arithmetic,
              type == Type::F32 ? lanewiseWithOp<testProperty<float>> : lanewiseWithOp<testProperty<double>>,
              {type});
    d.op.operations = 0;
}

constexpr Accepts floats = Accepts::Floats;
constexpr OpcodeRow rows[] = {
    {"add", decodeEither<add<float>, add<double>, &VectorHandlers::addFloats, &VectorHandlers::addDoubles>,
     floats},
    {"sub",
     decodeEither<subtract<float>, subtract<double>, &VectorHandlers::subtractFloats,
                  &VectorHandlers::subtractDoubles>,
     floats},
    {"mul",
     decodeEither<multiply<float>, multiply<double>, &VectorHandlers::multiplyFloats,
                  &VectorHandlers::multiplyDoubles>,
     floats},
    {"fma",
     decodeEither<fusedMultiplyAdd<float>, fusedMultiplyAdd<double>, &VectorHandlers::multiplyAddFloats,
                  &VectorHandlers::multiplyAddDoubles>,
     floats},
    {"mad",
     decodeEither<fusedMultiplyAdd<float>, fusedMultiplyAdd<double>, &VectorHandlers::multiplyAddFloats,
                  &VectorHandlers::multiplyAddDoubles>,
     floats},
    {"div", decodeDivide, floats},
    {"abs", decodeEither<absolute<float>, absolute<double>>, floats},
    {"neg", decodeEither<negate<float>, negate<double>>, floats},
    {"sqrt", decodeEither<squareRoot<float>, squareRoot<double>>, floats},
    {"rcp", decodeReciprocal<reciprocal<float>, reciprocal<double>>, floats},
    {"rsqrt", decodeReciprocal<reciprocalRoot<float>, reciprocalRoot<double>>, floats},
    {"sin", decodeFloatOnly<sine>, floats},
    {"cos", decodeFloatOnly<cosine>, floats},
    {"lg2", decodeFloatOnly<logarithm>, floats},
    {"ex2", decodeFloatOnly<powerOfTwo>, floats},
    {"tanh", decodeFloatOnly<hyperbolicTangent>, floats},
    {"min", decodeMinOrMax, floats},
    {"max", decodeMinOrMax, floats},
    {"copysign", decodeCopySign, floats},
    {"testp", decodeTest, floats},
};

}  // namespace
}  // namespace floating

OpcodeRows floatRows() {
    return floating::rows;
}

}  // namespace warpglass::emulator

// The maths library, in float and in double.
#include "probe.cuh"

#define BOTH(name, ...)                              \
    FORMULA(f32_##name, float, name##f(__VA_ARGS__)) \
    FORMULA(f64_##name, double, name(__VA_ARGS__))

#define BOTH_AS(name, ...)                         \
    FORMULA(f32_##name, float, float(__VA_ARGS__)) \
    FORMULA(f64_##name, double, double(__VA_ARGS__))

template <class T>
__device__ T sineOrCosine(T a, bool halfTurns) {
    T sine, cosine;
    halfTurns ? sincospi(a, &sine, &cosine) : sincos(a, &sine, &cosine);
    return threadIdx.x % 2 == 0 ? sine : cosine;
}

template <class T>
__device__ T parts(T a, T b) {
    T whole;
    int exponent = 0, quotient = 0;
    switch (threadIdx.x % 3) {
        case 0: return modf(a, &whole) - whole;
        case 1: return frexp(a, &exponent);
        default: return remquo(a, b, &quotient);
    }
}

BOTH(acos, a)
BOTH(acosh, a)
BOTH(asin, a)
BOTH(asinh, a)
BOTH(atan, a)
BOTH(atanh, a)
BOTH(cbrt, a)
BOTH(ceil, a)
BOTH(cos, a)
BOTH(cosh, a)
BOTH(cospi, a)
BOTH(cyl_bessel_i0, a)
BOTH(cyl_bessel_i1, a)
BOTH(erf, a)
BOTH(erfc, a)
BOTH(erfcinv, a)
BOTH(erfcx, a)
BOTH(erfinv, a)
BOTH(exp, a)
BOTH(exp10, a)
BOTH(exp2, a)
BOTH(expm1, a)
BOTH(fabs, a)
BOTH(floor, a)
BOTH(j0, a)
BOTH(j1, a)
BOTH(lgamma, a)
BOTH(log, a)
BOTH(log10, a)
BOTH(log1p, a)
BOTH(log2, a)
BOTH(logb, a)
BOTH(nearbyint, a)
BOTH(normcdf, a)
BOTH(normcdfinv, a)
BOTH(rcbrt, a)
BOTH(rint, a)
BOTH(round, a)
BOTH(rsqrt, a)
BOTH(sin, a)
BOTH(sinh, a)
BOTH(sinpi, a)
BOTH(sqrt, a)
BOTH(tan, a)
BOTH(tanh, a)
BOTH(tgamma, a)
BOTH(trunc, a)
BOTH(y0, a)
BOTH(y1, a)
BOTH(atan2, a, b)
BOTH(copysign, a, b)
BOTH(fdim, a, b)
BOTH(fmax, a, b)
BOTH(fmin, a, b)
BOTH(fmod, a, b)
BOTH(hypot, a, b)
BOTH(nextafter, a, b)
BOTH(pow, a, b)
BOTH(remainder, a, b)
BOTH(rhypot, a, b)
BOTH(fma, a, b, c)
BOTH(norm3d, a, b, c)
BOTH(rnorm3d, a, b, c)
BOTH(norm4d, a, b, c, a)
BOTH(ldexp, a, i - 64)
BOTH(scalbn, a, 5 * i - 300)
BOTH(jn, 3, a)
BOTH(yn, 2, a)
BOTH_AS(sincos, sineOrCosine(a, false))
BOTH_AS(sincospi, sineOrCosine(a, true))
BOTH_AS(parts, parts(a, b))
BOTH_AS(wholePower, pow(a, i % 7 - 2))
BOTH_AS(ilogb, ilogb(a))
BOTH_AS(lround, i % 2 == 0 ? llround(a) : lrint(a))
BOTH_AS(classes, isnan(a) + 2 * isinf(a) + 4 * isfinite(a) + 8 * !!signbit(a))
BOTH_AS(quotient, a / b)

// The fast intrinsics, on the ranges for which their error is stated.
FORMULA(f32_fastExp, float, __expf(a))
FORMULA(f32_fastExp10, float, __exp10f(a))
FORMULA(f32_fastLog, float, __logf(fabsf(a) + 2))
FORMULA(f32_fastLog2, float, __log2f(fabsf(a) + 2))
FORMULA(f32_fastLog10, float, __log10f(fabsf(a) + 2))
FORMULA(f32_fastSine, float, 4 + __sinf(fmodf(a, 3)))
FORMULA(f32_fastCosine, float, 4 + __cosf(fmodf(a, 3)))
FORMULA(f32_fastTangent, float, 8 + __tanf(fmodf(a, 1)))
FORMULA(f32_fastPower, float, __powf(1 + __saturatef(a), __saturatef(b)))
FORMULA(f32_fastDivide, float, __fdividef(a, b))
FORMULA(f32_roundedRoot, float, __frsqrt_rn(a))
FORMULA(f32_rounded, float, __fmaf_rd(__fadd_ru(a, b), __fdiv_rz(a, c), __fsqrt_ru(__frcp_rd(b))))
FORMULA(f64_rounded, double, __fma_rd(__dadd_ru(a, b), __ddiv_rz(a, c), __dsqrt_ru(__drcp_rd(b))))

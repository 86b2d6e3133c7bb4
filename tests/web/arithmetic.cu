// Prints the bits of what a processor might do differently: rounding modes, fused sums, conversions and NaNs.
#include <cstdio>

using Bits = unsigned long long;

// Edge cases, numbers with few bits, and any bits at all.
__device__ Bits awkward(Bits seed, int fractionBits, int exponentBits) {
    Bits bits = (seed + 1) * 0x9e3779b97f4a7c15;
    for (int round = 0; round < 2; ++round) bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9;
    const Bits top = (Bits{1} << exponentBits) - 1, sign = bits >> 63 << (fractionBits + exponentBits);
    const Bits exponents[] = {0,       1,   top / 2,         top / 2 + 1, top / 2 + fractionBits,
                              top - 1, top, bits >> 40 & top};
    const Bits fractions[] = {0, 1, ~Bits{0}, bits >> 7};
    return sign | exponents[bits >> 56 & 7] << fractionBits |
           fractions[bits >> 60 & 3] & (Bits{1} << fractionBits) - 1;
}

#define IN_ALL_MODES(name, ...) \
    name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_rd(__VA_ARGS__), name##_ru(__VA_ARGS__)

__global__ void arithmetic() {
    const Bits seed = 8 * (blockIdx.x * blockDim.x + threadIdx.x);
    float f[3];
    double d[3];
    for (int i = 0; i < 3; ++i) {
        f[i] = __uint_as_float(awkward(seed + i, 23, 8));
        d[i] = __longlong_as_double(awkward(seed + 3 + i, 52, 11));
    }
    const long long whole = __double_as_longlong(d[0]) >> seed / 8 % 64;
    const float floats[] = {IN_ALL_MODES(__fadd, f[0], f[1]),
                            IN_ALL_MODES(__fmul, f[0], f[1]),
                            IN_ALL_MODES(__fdiv, f[0], f[1]),
                            IN_ALL_MODES(__fmaf, f[0], f[1], f[2]),
                            IN_ALL_MODES(__fsqrt, f[0]),
                            IN_ALL_MODES(__double2float, d[0]),
                            IN_ALL_MODES(__ll2float, whole),
                            expf(f[0]),
                            sinf(f[0]),
                            fminf(f[0], f[1])};
    const double doubles[] = {IN_ALL_MODES(__dadd, d[0], d[1]),
                              IN_ALL_MODES(__dmul, d[0], d[1]),
                              IN_ALL_MODES(__ddiv, d[0], d[1]),
                              IN_ALL_MODES(__fma, d[0], d[1], d[2]),
                              IN_ALL_MODES(__dsqrt, d[0]),
                              IN_ALL_MODES(__ll2double, whole),
                              f[0],
                              fmax(d[0], d[1])};
    const long long integers[] = {IN_ALL_MODES(__float2int, f[0]), IN_ALL_MODES(__double2ll, d[0]),
                                  __mul64hi(whole, whole)};
    for (int i = 0; i < sizeof floats / 4; ++i)
        printf("%llu float %d: %x\n", seed, i, __float_as_uint(floats[i]));
    for (int i = 0; i < sizeof doubles / 8; ++i)
        printf("%llu double %d: %llx\n", seed, i, __double_as_longlong(doubles[i]));
    for (int i = 0; i < sizeof integers / 8; ++i) printf("%llu integer %d: %llx\n", seed, i, integers[i]);
}

// Integer, SIMD, half and bfloat16 intrinsics.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "probe.cuh"

template <class... Values>
__device__ Word mixed(Values... values) {
    Word sum = 0;
    ((sum = sum * 1000003 + static_cast<Word>(values)), ...);
    return sum;
}

FORMULA(bits, unsigned,
        mixed(__popc(a), __clz(a), __ffs(a), __brev(a), __byte_perm(a, b, c & 0x7777), __fns(a, b % 32, 2),
              __funnelshift_l(a, b, c), __funnelshift_rc(a, b, c)))
FORMULA(longBits, Word,
        mixed(__popcll(a), __clzll(a), __ffsll(a), __brevll(a), __umul64hi(a, b), __mul64hi(a, b),
              a / (b | 1), a % (b | 1), min(a, b), llabs(a >> 1)))
FORMULA(products, int,
        mixed(__mul24(a, b), __umul24(a, b), __mulhi(a, b), __umulhi(a, b), __sad(a, b, c), __usad(a, b, c),
              __hadd(a, b), __rhadd(a, b), __uhadd(a, b), __dp4a(a, b, c), __dp2a_lo(a, b, c), a / 7, a % 10))
FORMULA(wideIntegers, Word, Word((__uint128_t(a) * b + c) / (c % 1000 + 3) >> 20))
FORMULA(narrowIntegers, short,
        mixed(char(a* b), a >> (b & 7), (unsigned char)(a) / ((unsigned char)(b) | 1), min(a, b), abs(a)))
FORMULA(conversions, int,
        mixed(__float2int_rd(a / 7.0f), __float2uint_ru(b * 0.3f), __double2ll_rn(a * 0.5),
              __float_as_int(__int2float_rz(a)), __double2hiint(__hiloint2double(a, b)),
              __double_as_longlong(__ll2double_ru(c))))
FORMULA(threeWay, int,
        mixed(__vimax3_s32(a, b, c), __vimin3_u16x2(a, b, c), __viaddmax_s32(a / 2, b / 2, c),
              __viaddmin_s16x2_relu(a, b, c), __vimax_s16x2_relu(a, b)))
FORMULA(simdUnary2, unsigned, mixed(__vabs2(a), __vabsss2(a), __vneg2(a), __vnegss2(a)))
FORMULA(simdSums2, unsigned,
        mixed(__vabsdiffs2(a, b), __vabsdiffu2(a, b), __vadd2(a, b), __vaddss2(a, b), __vaddus2(a, b),
              __vavgs2(a, b), __vavgu2(a, b), __vhaddu2(a, b), __vmaxs2(a, b), __vmaxu2(a, b), __vmins2(a, b),
              __vminu2(a, b), __vsads2(a, b), __vsadu2(a, b), __vsub2(a, b), __vsubss2(a, b),
              __vsubus2(a, b)))
FORMULA(simdComparisons2, unsigned,
        mixed(__vcmpeq2(a, b), __vcmpges2(a, b), __vcmpgtu2(a, b), __vcmples2(a, b), __vcmpltu2(a, b),
              __vcmpne2(a, b), __vseteq2(a, b), __vsetgeu2(a, b), __vsetgts2(a, b), __vsetleu2(a, b),
              __vsetlts2(a, b), __vsetne2(a, b)))
FORMULA(simdUnary4, unsigned, mixed(__vabs4(a), __vabsss4(a), __vneg4(a), __vnegss4(a)))
FORMULA(simdSums4, unsigned,
        mixed(__vabsdiffs4(a, b), __vabsdiffu4(a, b), __vadd4(a, b), __vaddss4(a, b), __vaddus4(a, b),
              __vavgs4(a, b), __vavgu4(a, b), __vhaddu4(a, b), __vmaxs4(a, b), __vmaxu4(a, b), __vmins4(a, b),
              __vminu4(a, b), __vsads4(a, b), __vsadu4(a, b), __vsub4(a, b), __vsubss4(a, b),
              __vsubus4(a, b)))
FORMULA(simdComparisons4, unsigned,
        mixed(__vcmpeq4(a, b), __vcmpges4(a, b), __vcmpgtu4(a, b), __vcmples4(a, b), __vcmpltu4(a, b),
              __vcmpne4(a, b), __vseteq4(a, b), __vsetgeu4(a, b), __vsetgts4(a, b), __vsetleu4(a, b),
              __vsetlts4(a, b), __vsetne4(a, b)))

#define HALVES(name, ...)                    \
    FORMULA(f16_##name, __half, __VA_ARGS__) \
    FORMULA(bf16_##name, __nv_bfloat16, __VA_ARGS__)

#define PAIRS(name, ...)                      \
    FORMULA(f16_##name, __half2, __VA_ARGS__) \
    FORMULA(bf16_##name, __nv_bfloat162, __VA_ARGS__)

HALVES(hceil, hceil(a))
HALVES(hcos, hcos(a))
HALVES(hexp, hexp(a))
HALVES(hexp10, hexp10(a))
HALVES(hexp2, hexp2(a))
HALVES(hfloor, hfloor(a))
HALVES(hlog, hlog(a))
HALVES(hlog10, hlog10(a))
HALVES(hlog2, hlog2(a))
HALVES(hrcp, hrcp(a))
HALVES(hrint, hrint(a))
HALVES(hrsqrt, hrsqrt(a))
HALVES(hsin, hsin(a))
HALVES(hsqrt, hsqrt(a))
HALVES(htrunc, htrunc(a))
HALVES(quotient, a / b)
HALVES(fused, __hfma_relu(a, b, __hfma_sat(a, c, b)))
HALVES(extremes, __hmax(__habs(a), __hmin_nan(-b, c)))
HALVES(choice, a < b || __hisnan(c) || __hisinf(a) || __hgeu(b, c) ? a + b : a - c)
HALVES(throughOthers, decltype(a)(float(a) * 0.5f + float(int(b) % 100) + float(double(c))))
HALVES(shuffled, __shfl_xor_sync(0xffffffff, a, 1))
PAIRS(pairFused, __hfma2(a, b, __hneg2(c)))
PAIRS(pairQuotient, __h2div(__lowhigh2highlow(a), __lowhigh2highlow(b)))
PAIRS(pairComparisons, __hadd2(__hlt2(a, b), __hbeq2(a, c) ? __hisnan2(b) : __hgeu2(a, c)))
PAIRS(pairExp, h2exp(a))
PAIRS(pairLog, h2log(a))
PAIRS(pairRoot, h2sqrt(a))
PAIRS(pairSine, h2sin(a))
PAIRS(pairComplex, __hcmadd(a, b, c))
FORMULA(f16_packed, __half2, __float22half2_rn(make_float2(__high2float(a), 2 * __half22float2(b).x)))

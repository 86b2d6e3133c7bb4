// Each kernel of the differential test runs as two blocks of 64 threads, with 512 bytes of dynamic shared
// memory. A thread has four words of input and one of output, which starts as zero.
// A kernel whose name starts with f16_, bf16_, f32_ or f64_ gets numbers of that type, and its answers may be
// off in the last places. Any other gets integers, and must match bit for bit.
#pragma once

#include <type_traits>

using Word = unsigned long long;

struct Inputs {
    Word a, b, c, d;
};

template <class To, class From>
__device__ __forceinline__ To bitsAs(From from) {
    To to{};
    memcpy(&to, &from, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
    return to;
}

#define PROBE(name) extern "C" __global__ void name(const Inputs* in, Word* out, Word)
#define THREAD (blockIdx.x * blockDim.x + threadIdx.x)

/// A kernel that stores an expression of a, b and c, which have the given type.
#define FORMULA(name, Type, ...)                                                                             \
    PROBE(name) {                                                                                            \
        const int i = THREAD;                                                                                \
        const Type* words = reinterpret_cast<const Type*>(&in[i]);                                           \
        [[maybe_unused]] const Type a = words[0], b = words[8 / sizeof(Type)], c = words[16 / sizeof(Type)]; \
        const auto result = (__VA_ARGS__);                                                                   \
        *reinterpret_cast<std::remove_const_t<decltype(result)>*>(&out[i]) = result;                         \
    }

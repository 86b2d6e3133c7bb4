// C++ as students write it in kernels.
#include <cassert>
#include <cstdio>

#include <cuComplex.h>

#include "probe.cuh"

struct Padded {
    char tag;
    double weight;
    short parts[3];
    bool flag;
};

__device__ __noinline__ Padded heavier(Padded a, Padded b) {
    a.parts[b.tag & 1] = b.parts[2];
    return a.weight > b.weight ? a : b;
}

PROBE(structsByValue) {
    const Inputs x = in[THREAD];
    Padded a, b;
    a.tag = char(x.a), a.weight = double(x.b), a.flag = x.c & 1;
    b.tag = char(x.c), b.weight = double(x.d), b.flag = false;
    for (int k = 0; k < 3; ++k) a.parts[k] = short(x.a >> k), b.parts[k] = short(x.b >> k);
    __shared__ Padded kept[64];
    kept[threadIdx.x] = heavier(a, b);
    __syncthreads();
    const Padded c = kept[63 - threadIdx.x];
    out[THREAD] = c.tag + c.parts[0] * 3 + c.parts[1] * 5 + c.flag;
}

struct Flags {
    unsigned low : 3;
    int middle : 9;
    unsigned unused : 4;
    unsigned high : 1;
};

PROBE(bitFieldsAndUnions) {
    Flags flags[2];
    const int k = in[THREAD].c & 1;
    flags[k].low = unsigned(in[THREAD].a);
    flags[k].middle = int(in[THREAD].b);
    flags[k].high = 1;
    union {
        float real;
        unsigned char bytes[4];
    } both;
    both.real = float(flags[k].middle);
    out[THREAD] = flags[k].low + flags[k].high + both.bytes[2 + k];
}

struct Shape {
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    int side;
    __device__ explicit Square(int length) : side(length) {}
    __device__ int area() const override { return side * side; }
};

struct Triangle : Shape {
    int base, height;
    __device__ Triangle(int b, int h) : base(b), height(h) {}
    __device__ int area() const override { return base * height / 2; }
};

PROBE(virtualFunctions) {
    const int n = in[THREAD].a % 100;
    Shape* shape = n % 2 == 0 ? static_cast<Shape*>(new Square(n)) : new Triangle(n, 7);
    const Square square(3);
    const Shape& onStack = n % 3 == 0 ? static_cast<const Shape&>(square) : *shape;
    out[THREAD] = shape->area() + onStack.area();
    delete shape;
}

__device__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ int twice(int n) {
    return 2 * n;
}
__device__ int (*operations[])(int) = {fibonacci, twice};

PROBE(recursionAndPointers) {
    out[THREAD] = operations[in[THREAD].b % 2](in[THREAD].a % 9);
}

struct Node {
    Node* next;
    int value;
};

PROBE(heap) {
    Node* list = nullptr;
    for (int k = 0; k <= in[THREAD].a % 4; ++k) {
        Node* node = static_cast<Node*>(malloc(sizeof(Node)));
        *node = {list, k + 1};
        list = node;
    }
    int* numbers = new int[5]();
    while (list != nullptr) {
        Node* next = list->next;
        numbers[list->value] += list->value;
        free(list);
        list = next;
    }
    char copy[20];
    memset(copy, 1, sizeof(copy));
    memcpy(copy, numbers, in[THREAD].b % 20);
    delete[] numbers;
    for (const char byte : copy) out[THREAD] = out[THREAD] * 5 + byte;
}

__constant__ float weights[2][3] = {{1, 2, 3}, {4, 5}};
__device__ const char* words[] = {"grid", "block", "warp"};

template <int count, class Function>
__device__ Word fold(Function function) {
    Word sum = 0;
#pragma unroll
    for (int k = 0; k < count; ++k) sum = sum * 7 + function(k);
    return sum;
}

PROBE(tablesAndLambdas) {
    const Word a = in[THREAD].a;
    const int primes[] = {2, 3, 5, 7, 11, 13};
    static __device__ int offsets[2] = {10, 20};
    out[THREAD] = fold<3>([&](int k) {
        return int(weights[a % 2][k]) + words[k][a % 4] + primes[(a + k) % 6] + offsets[a % 2];
    });
}

PROBE(controlFlow) {
    unsigned n = in[THREAD].a % 1000 + 1, steps = 0;
    do {
        switch (n % 11) {
            case 0: n /= 11; break;
            case 1: n += 7;  // Falls through.
            case 2: steps += 3; continue;
            case 3: n = n * 3 + 1; break;
            case 4: n ^= 21; break;
            case 5: goto done;
            case 7: n -= 5; break;
            case 9: return;
            default: n /= 2;
        }
    } while (++steps < 40 && n > 1);
done:
    assert(steps < 50);
    out[THREAD] = n * 100 + steps;
}

PROBE(vectors) {
    extern __shared__ float4 tile[];
    const int4 whole = __ldg(reinterpret_cast<const int4*>(&in[THREAD]));
    const uchar4 bytes = __ldcs(reinterpret_cast<const uchar4*>(&in[THREAD].c));
    const longlong2 longs = *reinterpret_cast<const longlong2*>(&in[THREAD].c);
    float4 point;  // Its w is never set, only copied.
    point.x = whole.x % 100, point.y = whole.w % 100, point.z = bytes.y;
    if (threadIdx.x < 32) tile[threadIdx.x] = point;
    __syncthreads();
    const float4 other = tile[threadIdx.x / 2];
    const cuFloatComplex product =
        cuCmulf(make_cuFloatComplex(other.x, other.y), make_cuFloatComplex(other.z, 2));
    __stcg(&out[THREAD], Word(longs.y) + int(cuCrealf(product)) + int(cuCimagf(product)));
}

PROBE(sortInLocalMemory) {
    unsigned char digits[8];
    memcpy(digits, &in[THREAD].a, 8);
    for (int k = 1; k < 8; ++k)
        for (int j = k; j > 0 && digits[j - 1] > digits[j]; --j) {
            const unsigned char moved = digits[j];
            digits[j] = digits[j - 1];
            digits[j - 1] = moved;
        }
    memcpy(&out[THREAD], digits, 8);
}

PROBE(printfCountsItsArguments) {
    if (THREAD == 0) out[0] = printf("%.0d%.0s", 0, "unseen");
}

PROBE(atomics) {
    __shared__ unsigned counts[4];
    __shared__ float total;
    __shared__ unsigned short small;
    if (threadIdx.x < 4) counts[threadIdx.x] = 0;
    if (threadIdx.x == 0) total = 0, small = 0;
    __syncthreads();
    const unsigned a = unsigned(in[THREAD].a);
    atomicAdd_block(&counts[0], a);
    atomicInc(&counts[1], 9);
    atomicMax(&counts[2], a);
    atomicXor(&counts[3], a);
    atomicAdd(&total, float(a % 16));
    atomicCAS(&small, 0, 7);
    atomicAdd(reinterpret_cast<double*>(&out[0]), double(a % 8));
    atomicMin_system(reinterpret_cast<long long*>(&out[1]), in[THREAD].b);
    atomicSub(reinterpret_cast<int*>(&out[2]), 3);
    atomicOr(&out[3], in[THREAD].c & in[THREAD].d & 0xf0f0);
    __threadfence();
    __syncthreads();
    if (threadIdx.x >= 4) out[THREAD] = counts[threadIdx.x % 4] + int(total) + small;
}

PROBE(warpFunctions) {
    const unsigned all = 0xffffffff, a = unsigned(in[THREAD].a);
    double sum = a % 1000;
    for (int offset = warpSize / 2; offset > 0; offset /= 2) sum += __shfl_down_sync(all, sum, offset);
    Word result = Word(sum) + __shfl_up_sync(all, in[THREAD].b, 3, 8) + __shfl_sync(all, a, 5, 16);
    const unsigned odd = __ballot_sync(all, a & 1);
    if (a & 1) result += __reduce_max_sync(odd, a) + __match_any_sync(odd, a % 3) + __any_sync(odd, a > 99);
    __syncwarp();
    out[THREAD] = result + __syncthreads_count(a & 2) + __syncthreads_or(a == 7) + __syncthreads_and(a != 7);
}

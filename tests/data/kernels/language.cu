// What the language offers. See README.md.
#include <cassert>
#include <cstdio>

#include <cuda_fp16.h>
#define ARGUMENTS int *out, const int *in, int *unset

__device__ int factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
}
// <<<1, 32>>> 1 1 2 6 24 120
__global__ void recursion(ARGUMENTS) {
    out[threadIdx.x] = factorial(in[threadIdx.x] % 10);
}

__device__ __noinline__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
// <<<1, 32>>> 0 1 1 2 3 5 8 13
__global__ void treeRecursion(ARGUMENTS) {
    out[threadIdx.x] = fibonacci(threadIdx.x % 12);
}

__device__ int twice(int x) {
    return 2 * x;
}
__device__ int square(int x) {
    return x * x;
}
__device__ int (*table[2])(int) = {twice, square};
// <<<1, 32>>> 0 1 4 9 8 25
__global__ void functionPointers(ARGUMENTS) {
    out[threadIdx.x] = table[threadIdx.x % 2](threadIdx.x);
}

struct Shape {
    __device__ virtual int corners() const { return 0; }
    __device__ virtual ~Shape() {}
};
struct Square : Shape {
    __device__ int corners() const override { return 4; }
};
// <<<1, 4>>> 0 4 0 4
__global__ void virtualCalls(ARGUMENTS) {
    Shape* shape = threadIdx.x % 2 ? new Square : new Shape;
    out[threadIdx.x] = shape->corners();
    delete shape;
}

struct Mixed {
    char tag;
    double weight;
    short parts[3];
};
__device__ __noinline__ Mixed heavier(Mixed m, int i) {
    m.weight *= 2;
    m.parts[i] += m.tag;
    return m;
}
// <<<1, 3>>> 18 19 20
__global__ void structsByValue(ARGUMENTS) {
    Mixed m{10, 3.5, {1, 2, 3}};
    const Mixed result = heavier(m, threadIdx.x);
    out[threadIdx.x] = (int)result.weight + result.parts[threadIdx.x];
}

struct Pair {
    int first, second[3];
};
__device__ __noinline__ void bump(int* p) {
    ++*p;
}
__device__ __noinline__ int sumBetween(const int* begin, const int* end) {
    int s = 0;
    while (begin != end) s += *begin++;
    return s;
}
// <<<1, 1>>> 12 7
__global__ void pointersIntoLocals(ARGUMENTS) {
    Pair pair{1, {2, 3, 4}};
    int more[2] = {3, 4};
    bump(&pair.second[1]);
    bump(&pair.first);
    out[0] = pair.first + sumBetween(pair.second, pair.second + 3);
    out[1] = sumBetween(&more[1] - 1, more + 2);
}

__constant__ int primes[4] = {2, 3, 5, 7};
__device__ int base = 100;
__device__ int* basePointer = &base;
// <<<1, 4>>> 102 103 105 107
__global__ void moduleVariables(ARGUMENTS) {
    out[threadIdx.x] = *basePointer + primes[threadIdx.x];
}

// <<<1, 4>>> 2 11 100 3
__global__ void oneLoadManySpaces(ARGUMENTS) {
    __shared__ int inShared;
    int inLocal = 3;
    if (threadIdx.x == 0) inShared = 11;
    __syncthreads();
    const int* pointers[4] = {primes, &inShared, &base, &inLocal};
    out[threadIdx.x] = *pointers[in[threadIdx.x]];
}

// <<<1, 64, 256>>> 63 62 61
__global__ void dynamicShared(ARGUMENTS) {
    extern __shared__ int copy[];
    copy[threadIdx.x] = in[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] = copy[63 - threadIdx.x];
}

// <<<1, 32>>> 5 7 1 9 2 -1 -1
__global__ void switches(ARGUMENTS) {
    int r;
    switch (in[threadIdx.x]) {
        case 0: r = 5; break;
        case 1: r = in[7]; break;
        case 2: r = in[1]; break;
        case 3: r = in[3] * 3; break;
        case 4: r = 2; break;
        default: r = -1;
    }
    out[threadIdx.x] = r;
}

// <<<dim3(2,2,2), dim3(3,2,2)>>> 0 1 2 10 11 12 100 101 102 110 111 112 1000
__global__ void threeDimensions(ARGUMENTS) {
    const int block = (blockIdx.z * 2 + blockIdx.y) * 2 + blockIdx.x;
    out[block * 12 + (threadIdx.z * 2 + threadIdx.y) * 3 + threadIdx.x] =
        block * 1000 + threadIdx.z * 100 + threadIdx.y * 10 + threadIdx.x;
}

// <<<1, 1>>> 841 2718 1414 693 1024 350 -487
__global__ void mathsLibrary(ARGUMENTS) {
    out[0] = 1000 * sinf(in[1]);
    out[1] = 1000 * exp((double)in[1]);
    out[2] = 1000 * sqrtf(in[2]);
    out[3] = 1000 * logf(in[2]);
    out[4] = powf(in[2], in[10]) + 0.5f;
    out[5] = 100 * __half2float(__hfma(__float2half(in[1] + 0.5f), __int2half_rn(in[2]), __float2half(0.5f)));
    out[6] = 1000 * sinf(in[1] * 1e10f);
}

// <<<1, 2>>> 0 1 2 3 4 5 6 7
__global__ void vectorCopies(ARGUMENTS) {
    ((int4*)out)[threadIdx.x] = ((const int4*)in)[threadIdx.x];
}

// <<<1, 2>>> -1 255 -2 254
__global__ void narrowTypes(ARGUMENTS) {
    __shared__ signed char bytes[2];
    bytes[threadIdx.x] = -1 - in[threadIdx.x];
    __syncwarp();
    out[2 * threadIdx.x] = bytes[threadIdx.x];
    out[2 * threadIdx.x + 1] = ((unsigned char*)bytes)[threadIdx.x];
}

// <<<1, 32>>> -1 -1 -1
__global__ void lanesRejoinAfterBranchesLoopsAndCalls(ARGUMENTS) {
    int v = 0;
    if (threadIdx.x % 2)
        v = fibonacci(threadIdx.x % 5);
    else
        v = in[threadIdx.x];
    for (int i = 0; i < threadIdx.x; ++i) v += in[i];
    out[32 + threadIdx.x] = v;
    out[threadIdx.x] = __activemask();
}

// <<<1, 32>>> 65534 0 65534
__global__ void earlyReturnDoesNotKeepLanesApart(ARGUMENTS) {
    if (threadIdx.x >= 16) return;
    if (in[threadIdx.x] < 8) {
        if (in[threadIdx.x + 1] == 1) return;
        out[100 + threadIdx.x] = 1;
    }
    const unsigned together = __activemask();
    if (threadIdx.x < 3 && threadIdx.x != 1) out[threadIdx.x] = together;
    if (threadIdx.x == 3) out[0] = together;
}

// <<<1, 1>>> 1
__global__ void busyWaitEnds(ARGUMENTS) {
    for (const long long start = clock64(); clock64() - start < 20000000;) {
    }
    out[0] = 1;
}

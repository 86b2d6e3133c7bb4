// The exercises of a CUDA course, with the habits that could be taken for mistakes.
#include "probe.cuh"

struct Vec3 {
    float x, y, z;
    __device__ Vec3() {}
    __device__ Vec3(float a, float b, float c) : x(a), y(b), z(c) {}
    __device__ Vec3 operator-(Vec3 other) const { return {x - other.x, y - other.y, z - other.z}; }
    __device__ float operator[](int axis) const { return (&x)[axis]; }
    __device__ float dot(const Vec3& other) const { return x * other.x + y * other.y + z * other.z; }
};

struct Hit {
    bool found;
    float distance;
    Vec3 normal;
};

__device__ Hit intersect(Vec3 ray, Vec3 centre) {
    Hit hit;
    hit.found = ray.dot(centre) > 4;
    if (!hit.found) return hit;
    hit.distance = ray.dot(centre);
    hit.normal = centre - ray;
    return hit;
}

PROBE(nearestHit) {
    const Word a = in[THREAD].a;
    Hit nearest;
    bool any = false;
    for (int k = 0; k < int(in[THREAD].b % 4); ++k) {
        const Hit hit = intersect(Vec3(a % 3, a % 5, a % 2), Vec3(k, 2 - k, 3));
        if (hit.found && (!any || hit.distance < nearest.distance)) nearest = hit, any = true;
    }
    out[THREAD] = any ? int(nearest.distance + nearest.normal[a % 3]) : -1;
}

PROBE(walkingPointers) {
    int before[3] = {1, 2, 3}, grid[3][4], after[5] = {};
    int* flat = &grid[0][0];
    for (int* at = flat; at != flat + 12; ++at) *at = int(in[THREAD].a >> (at - flat)) & 7;
    const int* middle = after + 2;
    for (int k = 4; k >= int(in[THREAD].b % 5); --k) after[k] = grid[k % 3][k % 4] + before[k % 3];
    Word sum = 0;
    for (const int* end = flat + 12; end != flat;) sum = sum * 3 + *--end;
    out[THREAD] = sum + middle[int(in[THREAD].c % 5) - 2];
}

PROBE(explicitStack) {
    struct Range {
        short low, high;
        char depth;
    } stack[16];
    int top = 0;
    stack[top].low = 0, stack[top].high = in[THREAD].a % 20, stack[top++].depth = 0;
    while (top > 0) {
        const Range range = stack[--top];
        const short middle = (range.low + range.high) / 2;
        out[THREAD] += range.depth * middle;
        if (range.high - range.low < 2) continue;
        stack[top++] = {range.low, middle, char(range.depth + 1)};
        stack[top++] = {middle, range.high, char(range.depth + 1)};
    }
}

PROBE(stencilWithHalo) {
    __shared__ int tile[64 + 4];
    int* centre = tile + 2;
    const int t = threadIdx.x, i = THREAD;
    centre[t] = in[i].a % 100;
    if (t < 2 && i >= 2) centre[t - 2] = in[i - 2].a % 100;
    if (t < 2 && i + 64 < 128) centre[t + 64] = in[i + 64].a % 100;
    __syncthreads();
    int sum = 0;
    for (int k = -2; k <= 2; ++k) sum += i + k >= 0 && i + k < 128 ? centre[t + k] * (3 + k) : 0;
    out[i] = sum;
}

PROBE(carvedSharedMemory) {
    extern __shared__ unsigned char bytes[];
    float* values = reinterpret_cast<float*>(bytes);
    short* ranks = reinterpret_cast<short*>(values + 64);
    bool* flags = reinterpret_cast<bool*>(ranks + 64);
    const int t = threadIdx.x;
    values[t] = in[THREAD].a % 1000, ranks[t] = t, flags[t] = in[THREAD].b & 1;
    for (int half = 32; half > 0; half >>= 1) {
        __syncthreads();
        if (t < half && (values[t + half] > values[t] || flags[t + half]))
            values[t] = values[t + half], ranks[t] = ranks[t + half];
    }
    __syncthreads();
    out[THREAD] = ranks[0] + ranks[t];
}

PROBE(reductionThroughWarps) {
    __shared__ int partial[32];
    const auto warpSum = [](int value) {
        for (int offset = 16; offset > 0; offset /= 2) value += __shfl_xor_sync(0xffffffff, value, offset);
        return value;
    };
    int value = warpSum(in[THREAD].a % 1000);
    if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = value;
    __syncthreads();
    value = threadIdx.x < blockDim.x / 32 ? partial[threadIdx.x % 32] : 0;
    int broadcast;
    if (threadIdx.x % 32 == 0) broadcast = value;
    broadcast = __shfl_sync(0xffffffff, broadcast, 0);
    out[THREAD] = warpSum(value) + broadcast;
}

PROBE(scanWithTwoBuffers) {
    __shared__ unsigned buffers[2][64];
    unsigned *from = buffers[0], *to = buffers[1];
    from[threadIdx.x] = unsigned(in[THREAD].a);
    for (unsigned stride = 1; stride < blockDim.x; stride *= 2) {
        __syncthreads();
        to[threadIdx.x] = from[threadIdx.x] + (threadIdx.x >= stride ? from[threadIdx.x - stride] : 0);
        unsigned* const old = from;
        from = to, to = old;
    }
    out[THREAD] = from[threadIdx.x];
}

PROBE(mandelbrot) {
    const double re = (int(THREAD % 16) - 11) / 8.0, im = (int(THREAD / 16) - 4) / 4.0;
    double x = 0, y = 0;
    int laps = 0;
    for (; laps < 30 && fma(x, x, y * y) < 4; ++laps) {
        const double next = fma(x, x, fma(-y, y, re));
        y = fma(2 * x, y, im), x = next;
    }
    *reinterpret_cast<uchar4*>(&out[THREAD]) = make_uchar4(laps * 8, laps, 255 - laps, 255);
}

struct Named {
    __device__ virtual char initial() const { return 'n'; }
};
struct Counted {
    int count = 5;
    __device__ virtual int next(int step) { return count += step; }
    __device__ int plain(int step) { return count - step; }
};
struct Both : Named, Counted {
    __device__ int next(int step) override { return count += step * initial(); }
};

PROBE(inheritance) {
    Both both;
    Counted single;
    Counted* const chosen = in[THREAD].a % 2 == 0 ? &both : &single;
    int (Counted::*method)(int) = in[THREAD].b % 2 == 0 ? &Counted::next : &Counted::plain;
    out[THREAD] = (chosen->*method)(3);
}

PROBE(strings) {
    char text[24];
    int length = 0;
    for (Word rest = in[THREAD].a; length == 0 || rest != 0; rest /= 10) text[length++] = char('0' + rest % 10);
    text[length] = '\0';
    Word hash = 5381;
    for (const char* letter = in[THREAD].b % 4 == 0 ? "a literal" : text; *letter != '\0'; ++letter)
        hash = (hash << 5 | hash >> 59) ^ *letter;
    out[THREAD] = hash;
}

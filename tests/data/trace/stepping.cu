// Kernels that the trace's tests step through. A test finds a line by the name in its comment.
__constant__ float table[32];

__global__ void reduce(int* a) {
    __shared__ int sum[128];
    int t = threadIdx.x;
    sum[t] = a[t];    // fill
    __syncthreads();  // first barrier
    for (int s = 1; s < 128; s *= 2) {
        int i = 2 * s * t;
        if (i < 128)               // test
            sum[i] += sum[i + s];  // add
        __syncthreads();
    }
    if (t == 0) a[0] = sum[0];
}

__global__ void reverse(int* a) {
    __shared__ int tile[64];
    int t = threadIdx.x;
    tile[t] = a[t];       // racy write
    a[t] = tile[63 - t];  // racy read
}

__global__ void sides(int* out) {
    int t = threadIdx.x;
    int v = 0;
    if (t % 2 == 0) {  // parity
        v = t * 10;    // even
    } else {
        v = -t;  // odd
    }
    out[t] = v;  // joined
}

__global__ void strided(const float* in, float* out, int stride) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float value = in[i * stride];  // gather
    out[i] = value;                // scatter
}

__global__ void broadcast(float* out) {
    __shared__ float words[32];
    words[threadIdx.x] = threadIdx.x;
    __syncwarp();
    float common = words[7];         // one word
    float same = table[3];           // one constant
    float own = table[threadIdx.x];  // many constants
    out[threadIdx.x] = common + same + own;
}

__global__ void shuffle(int* out) {
    int v = threadIdx.x + 1;
    for (int d = 16; d > 0; d /= 2)
        v += __shfl_down_sync(0xffffffff, v, d);  // down
    unsigned odd = __ballot_sync(0xffffffff, threadIdx.x % 2);                // ballot
    out[threadIdx.x] = v + (odd & 1);                                         // shuffled
}

__device__ int factorial(int n) {
    if (n < 2) return 1;
    int below = factorial(n - 1);
    return n * below;  // unwinding
}

__global__ void tangled(int* out, int limit) {
    int t = threadIdx.x;
    int a = t, b = 100;
    int kept = a;
    a = b;
    b = kept;
    int steps = 0;  // swapped
    for (int n = t + 1; n != 1; steps++) {
        if (steps == limit) break;
        n = n % 2 ? 3 * n + 1 : n / 2;
    }
    int* mine = out + t;  // counted
    {
        int t = factorial(4);
        *mine = t;  // shadowed
    }
    double half = t / 2.0;
    bool big = steps > 5;
    unsigned char small = 250 + t;
    float2 pair = make_float2(t, -t);
    int unset;
    if (t == 1) unset = 9;
    if (t == 2)
        big = false;
    limit -= 3;
    atomicAdd(out,
              a + b + (big ? 3 : kept) + small + limit + int(half + pair.y) + (t == 1 ? unset : 0));  // last
}

__global__ void overrun(int* a, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i <= n) a[i] = i;  // one too many
}

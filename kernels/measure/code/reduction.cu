// Both kernels add n values to *total, with blocks of 256 threads.

// One value for each thread, halved in shared memory until one is left.
__global__ void sumTree(int n, const unsigned* in, unsigned* total) {
    __shared__ unsigned sums[256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    sums[t] = i < n ? in[i] : 0;
    for (int half = 128; half > 0; half /= 2) {
        __syncthreads();
        if (t < half) sums[t] += sums[t + half];
    }
    if (t == 0) atomicAdd(total, sums[0]);
}

// Many values for each thread, then shuffles within the warp.
__global__ void sumShuffles(int n, const unsigned* in, unsigned* total) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned sum = 0;
    for (int i = first; i < n; i += gridDim.x * blockDim.x) sum += in[i];
    for (int half = 16; half > 0; half /= 2) {
        sum += __shfl_down_sync(0xffffffff, sum, half);
    }
    if (threadIdx.x % 32 == 0) atomicAdd(total, sum);
}

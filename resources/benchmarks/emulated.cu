// The kernels on which `warpglass bench emulator` measures the emulator.

__global__ void matmul(const float* a, const float* b, float* c, int n) {
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= n || col >= n) return;
    float sum = 0;
    for (int k = 0; k < n; ++k) sum += a[row * n + k] * b[k * n + col];
    c[row * n + col] = sum;
}

__global__ void add(const float* a, const float* b, float* c, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) c[i] = a[i] + b[i];
}

// With a step of 2 and an odd goal it never ends, and never repeats its state either.
__global__ void endless(float* sums, long long step, long long goal) {
    for (long long i = 0; i != goal; i += step) sums[threadIdx.x] += 1;
}

// y = a * x + y. Each element costs 12 bytes and 2 operations.
__global__ void saxpy(int n, float a, const float* x, float* y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

// The same for a grid of any size: a thread takes every stride-th element.
__global__ void saxpyStrided(int n, float a, const float* x, float* y) {
    int first = blockIdx.x * blockDim.x + threadIdx.x;
    int stride = gridDim.x * blockDim.x;
    for (int i = first; i < n; i += stride) y[i] = a * x[i] + y[i];
}

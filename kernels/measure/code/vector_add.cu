// Each element costs 12 bytes and 1 operation.
__global__ void vectorAdd(int n, const float* a, const float* b, float* sum) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

// Neighbouring threads touch elements that lie `stride` apart,
// starting `offset` elements into the array.
__global__ void addOne(int n, float* a, int stride, int offset) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) a[offset + i * stride] += 1.0f;
}

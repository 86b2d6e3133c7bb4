// An inclusive scan in three steps: scan each block of 256 values,
// scan the blocks' totals in the same way, and add those back.
__global__ void scanBlocks(int n, const unsigned* in, unsigned* out,
                           unsigned* totals) {
    __shared__ unsigned sums[2][256];
    int t = threadIdx.x;
    int i = blockIdx.x * blockDim.x + t;
    int now = 0;
    sums[now][t] = i < n ? in[i] : 0;
    for (int reach = 1; reach < 256; reach *= 2) {
        __syncthreads();
        unsigned left = t >= reach ? sums[now][t - reach] : 0;
        sums[1 - now][t] = sums[now][t] + left;
        now = 1 - now;
    }
    if (i < n) out[i] = sums[now][t];
    if (t == 255) totals[blockIdx.x] = sums[now][t];
}

__global__ void addTotals(int n, unsigned* out, const unsigned* totals) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && blockIdx.x > 0) out[i] += totals[blockIdx.x - 1];
}

// What `warpglass bench trace` records: random values, which no row can compress, in every kind of memory.
__global__ void smooth(float* data, int rounds) {
    __shared__ float tile[256];
    float recent[4] = {};
    int t = threadIdx.x;
    for (int round = 0; round < rounds; round++) {
        int i = (round * 256 + t * 3) % 65536;
        tile[t] = data[i];
        __syncthreads();
        float mean = (tile[(t + 1) % 256] + tile[t * 2 % 256]) / 2;
        if (mean > 0.5f) recent[round % 4] = mean;
        data[i] = mean * 0.9f + recent[t % 4] * 0.1f;
        __syncthreads();
    }
}

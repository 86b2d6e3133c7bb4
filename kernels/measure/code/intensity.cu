// Each element costs 8 bytes, and 2 operations for every round.
__global__ void multiplyAdd(int n, const float* in, float* out, int rounds) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    float value = in[i];
#pragma unroll 32
    for (int round = 0; round < rounds; ++round) {
        value = fmaf(value, 1.001f, 0.5f);
    }
    out[i] = value;
}

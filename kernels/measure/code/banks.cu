// Neighbouring lanes read shared words that lie `stride` apart.
__global__ void readShared(float* out, int stride, int rounds) {
    __shared__ float words[32 * 33];
    for (int i = threadIdx.x; i < 32 * 33; i += blockDim.x) words[i] = i;
    __syncthreads();

    // volatile makes every round read the word again.
    int lane = threadIdx.x % 32;
    volatile float* word = &words[lane * stride];
    float sum = 0;
    for (int round = 0; round < rounds; ++round) sum += *word;
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

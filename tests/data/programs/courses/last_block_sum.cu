// A reduction in one launch: the last block to finish adds up the partial sums. Also a CAS loop for a maximum.
#include <cstdio>

__device__ unsigned finished = 0;
__device__ float largest = -1;

__device__ void atomicMaxFloat(float *address, float value)
{
    int *word = (int *)address;
    int old = *word, assumed;
    do {
        assumed = old;
        old = atomicCAS(word, assumed, __float_as_int(fmaxf(value, __int_as_float(assumed))));
    } while (assumed != old);
}

__global__ void sum(const float *in, int n, volatile float *partial)
{
    __shared__ float cache[128];
    __shared__ bool isLast;
    int t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    cache[t] = i < n ? in[i] : 0;
    __syncthreads();
    for (int s = blockDim.x / 2; s >= 32; s >>= 1) {
        if (t < s) cache[t] += cache[t + s];
        __syncthreads();
    }
    if (t < 32) {
        float v = cache[t];
        for (int s = 16; s > 0; s >>= 1) {
            v += cache[t + s];
            __syncwarp();
            cache[t] = v;
            __syncwarp();
        }
    }
    if (t == 0) {
        atomicMaxFloat(&largest, cache[0]);
        partial[blockIdx.x] = cache[0];
        __threadfence();
        isLast = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
    }
    __syncthreads();
    if (isLast && t == 0) {
        float all = 0;
        for (int b = 0; b < gridDim.x; b++) all += partial[b];
        partial[0] = all;
    }
}

int main()
{
    const int n = 3000, blocks = (n + 127) / 128;
    float *in = new float[n], *d_in, *d_partial, total, most;
    for (int i = 0; i < n; i++) in[i] = i % 97;
    cudaMalloc(&d_in, n * sizeof(float));
    cudaMalloc(&d_partial, blocks * sizeof(float));
    cudaMemcpy(d_in, in, n * sizeof(float), cudaMemcpyDefault);
    sum<<<blocks, 128>>>(d_in, n, d_partial);
    cudaMemcpy(&total, d_partial, sizeof(float), cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&most, largest, sizeof(float));
    printf("total %.0f, largest block %.0f\n", total, most);
    delete[] in;
    cudaDeviceReset();
}

// Sorts within one block in shared memory, and across blocks with one launch for each step.
#include <stdio.h>
#include <stdlib.h>

#define N 1024

__device__ inline void order(unsigned &a, unsigned &b, bool up)
{
    if ((a > b) == up) {
        unsigned t = a;
        a = b;
        b = t;
    }
}

__global__ void sortInBlock(unsigned *values)
{
    __shared__ unsigned s[256];
    unsigned t = threadIdx.x, i = blockIdx.x * blockDim.x + t;
    s[t] = values[i];
    __syncthreads();
    for (unsigned k = 2; k <= blockDim.x; k <<= 1)
        for (unsigned j = k >> 1; j > 0; j >>= 1) {
            if ((t ^ j) > t) order(s[t], s[t ^ j], (i & k) == 0);
            __syncthreads();
        }
    values[i] = s[t];
}

__global__ void mergeStep(unsigned *values, unsigned j, unsigned k)
{
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if ((i ^ j) > i) order(values[i], values[i ^ j], (i & k) == 0);
}

int main()
{
    unsigned *values = (unsigned *)malloc(N * sizeof(unsigned)), *dev;
    srand(7);
    for (int i = 0; i < N; i++) values[i] = rand() % 100000;
    cudaMalloc((void **)&dev, N * sizeof(unsigned));
    cudaMemcpy(dev, values, N * sizeof(unsigned), cudaMemcpyHostToDevice);
    sortInBlock<<<N / 256, 256>>>(dev);
    for (unsigned k = 512; k <= N; k <<= 1)
        for (unsigned j = k >> 1; j > 0; j >>= 1) mergeStep<<<N / 256, 256>>>(dev, j, k);
    cudaMemcpy(values, dev, N * sizeof(unsigned), cudaMemcpyDeviceToHost);
    int sorted = 1;
    for (int i = 1; i < N; i++) sorted &= values[i - 1] <= values[i];
    printf("sorted: %d, from %u over %u to %u\n", sorted, values[0], values[N / 2], values[N - 1]);
    cudaFree(dev);
    free(values);
}

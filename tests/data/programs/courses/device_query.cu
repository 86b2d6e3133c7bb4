// Prints what a course's first program prints about the device, and asks for a block size.
#include <cstdio>

__global__ void __launch_bounds__(512) stage(float *data)
{
    __shared__ float s[1024];
    s[threadIdx.x] = data[threadIdx.x];
    __syncthreads();
    data[threadIdx.x] = s[blockDim.x - 1 - threadIdx.x];
}

__global__ void large(int *out)
{
    extern __shared__ int big[];
    big[20000] = 42;
    *out = big[20000];
}

int main()
{
    int count, blocks, minGrid, blockSize, answer, *d_answer;
    cudaGetDeviceCount(&count);
    cudaDeviceProp p;
    cudaGetDeviceProperties(&p, 0);
    printf("%d device, capability %d.%d, %d SMs, warp %d\n", count, p.major, p.minor, p.multiProcessorCount, p.warpSize);
    printf("block %d (%d, %d, %d), grid (%d, %d, %d)\n", p.maxThreadsPerBlock, p.maxThreadsDim[0], p.maxThreadsDim[1],
           p.maxThreadsDim[2], p.maxGridSize[0], p.maxGridSize[1], p.maxGridSize[2]);
    printf("shared %zu of %zu, constant %zu, registers %d, threads per SM %d\n", p.sharedMemPerBlock,
           p.sharedMemPerMultiprocessor, p.totalConstMem, p.regsPerBlock, p.maxThreadsPerMultiProcessor);
    printf("bus %d bits, L2 %d, pitch %zu, texture %d x %d\n", p.memoryBusWidth, p.l2CacheSize, p.memPitch,
           p.maxTexture2D[0], p.maxTexture2D[1]);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, stage);
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, stage, 96, 8000);
    cudaOccupancyMaxPotentialBlockSize(&minGrid, &blockSize, stage);
    printf("static shared %zu, at most %d threads, %d blocks per SM, best %d x %d\n", attributes.sharedSizeBytes,
           attributes.maxThreadsPerBlock, blocks, minGrid, blockSize);
    cudaMalloc(&d_answer, sizeof(int));
    cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 100000);
    large<<<1, 1, 100000>>>(d_answer);
    cudaMemcpy(&answer, d_answer, sizeof(int), cudaMemcpyDeviceToHost);
    printf("answer %d\n", answer);
    cudaFree(d_answer);
}

// Estimates pi with a generator in each thread, counting by ballot into mapped and registered host memory.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

__device__ float uniform(uint64_t &state)
{
    state = state * 6364136223846793005ULL + 1442695040888963407ULL;
    return (state >> 54) / 1024.0f;
}

__global__ void throwDarts(const uint64_t *seeds, int *hits, int rounds)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x, count = 0;
    uint64_t state = seeds[i];
    for (int r = 0; r < rounds; r++) {
        float x = uniform(state), y = uniform(state);
        count += __popc(__ballot_sync(~0u, x * x + y * y < 1));
    }
    if (i % 32 == 0) hits[i / 32] = count;
}

int main()
{
    const int threads = 512, rounds = 40;
    cudaSetDeviceFlags(cudaDeviceMapHost);
    uint64_t *seeds = (uint64_t *)aligned_alloc(4096, threads * sizeof(uint64_t)), *d_seeds;
    for (int i = 0; i < threads; i++) seeds[i] = 0x9e3779b97f4a7c15ULL * (i + 1);
    cudaHostRegister(seeds, threads * sizeof(uint64_t), cudaHostRegisterMapped);
    cudaHostGetDevicePointer(&d_seeds, seeds, 0);
    int *hits, *d_hits, total = 0;
    cudaHostAlloc(&hits, threads / 32 * sizeof(int), cudaHostAllocMapped);
    cudaHostGetDevicePointer(&d_hits, hits, 0);
    throwDarts<<<threads / 128, 128>>>(d_seeds, d_hits, rounds);
    cudaDeviceSynchronize();
    for (int w = 0; w < threads / 32; w++) total += hits[w];
    printf("%d hits, pi is about %.3f\n", total, 4.0 * total / (threads * rounds));
    cudaHostUnregister(seeds);
    free(seeds);
    cudaFreeHost(hits);
}

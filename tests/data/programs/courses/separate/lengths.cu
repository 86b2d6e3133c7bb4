#include "lengths.h"
#include "vector2.cuh"

static __global__ void lengths(float *out)
{
    Vector2 v{1.0f * threadIdx.x, 1};
    out[threadIdx.x] = gain * v.dot(v);
}

int squaredLengths(float *out, int n)
{
    float *d_out;
    int count;
    cudaMalloc(&d_out, n * sizeof(float));
    lengths<<<1, n>>>(d_out);
    cudaMemcpy(out, d_out, n * sizeof(float), cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&count, calls, sizeof count);
    cudaFree(d_out);
    return count;
}

// Written for CUDA 5: removed calls and fields, and shuffles with no mask.
#include <cuda.h>
#include <cuda_runtime.h>
#include "device_launch_parameters.h"
#include <stdio.h>

__global__ void warpSum(int *out)
{
    int value = threadIdx.x;
    for (int offset = 16; offset > 0; offset /= 2) value += __shfl_down(value, offset);
    int odd = __popc(__ballot(threadIdx.x & 1));
    if (threadIdx.x % 32 == 0) out[threadIdx.x / 32] = __mul24(value, 100) + odd;
}

int main(int argc, char **argv)
{
    cudaDeviceProp prop;
    cudaGetDeviceProperties(&prop, 0);
    printf("has a clock: %d, overlaps: %d\n", prop.clockRate > 0, prop.deviceOverlap);
    int out[2], *out_d;
    cudaMalloc((void **)&out_d, sizeof(out));
    warpSum<<<1, 64>>>(out_d);
    cudaThreadSynchronize();
    cudaMemcpy(out, out_d, sizeof(out), cudaMemcpyDeviceToHost);
    printf("%d %d\n", out[0], out[1]);
    cudaThreadExit();
    return 0;
}

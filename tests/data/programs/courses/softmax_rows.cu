// Softmax of half-precision rows, a warp for each row, and option prices with the maths library.
#include <cuda_fp16.h>
#include <cfloat>
#include <cstdio>

__global__ void softmax(const __half *in, float *out, int columns)
{
    int row = blockIdx.x * blockDim.y + threadIdx.y;
    float most = -FLT_MAX, sum = 0;
    for (int c = threadIdx.x; c < columns; c += warpSize) most = fmaxf(most, __half2float(in[row * columns + c]));
    for (int d = 16; d > 0; d /= 2) most = fmaxf(most, __shfl_xor_sync(0xffffffff, most, d));
    for (int c = threadIdx.x; c < columns; c += warpSize)
        sum += out[row * columns + c] = expf(__half2float(in[row * columns + c]) - most);
    for (int d = 16; d > 0; d /= 2) sum += __shfl_xor_sync(0xffffffff, sum, d);
    for (int c = threadIdx.x; c < columns; c += warpSize) out[row * columns + c] /= sum;
}

__global__ void price(float *out)
{
    double spot = 90 + 5 * threadIdx.x, d = (log(spot / 100) + 0.07) / 0.2;
    out[threadIdx.x] = spot * normcdf(d) - 100 * exp(-0.05) * 0.5 * erfc((0.2 - d) / sqrt(2.0)) +
                       powf(sinf(spot), 2) + tanhf(d) + atan2(spot, 3.0);
}

int main()
{
    const int rows = 8, columns = 50;
    __half in[rows * columns], *d_in;
    float out[rows * columns], *d_out;
    for (int i = 0; i < rows * columns; i++) in[i] = __float2half(i % 13 * 0.25f);
    cudaMalloc(&d_in, sizeof in);
    cudaMalloc(&d_out, sizeof out);
    cudaMemcpy(d_in, in, sizeof in, cudaMemcpyHostToDevice);
    softmax<<<2, dim3(32, 4)>>>(d_in, d_out, columns);
    price<<<1, 4>>>(d_out);
    cudaMemcpy(out, d_out, sizeof out, cudaMemcpyDeviceToHost);
    for (int i = 0; i < 4; i++) printf("price %.3f, probability %.4f\n", out[i], out[101 * i + 50]);
    cudaFree(d_in);
    cudaFree(d_out);
}

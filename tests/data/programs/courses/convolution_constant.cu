// A 2D convolution with the mask in constant memory and a shared tile that has a halo.
#include <stdio.h>
#include <stdlib.h>

#define MASK 5
#define OUT_TILE 12
#define IN_TILE (OUT_TILE + MASK - 1)
#define CHECK(call)                                                       \
    do {                                                                  \
        cudaError_t err = call;                                           \
        if (err != cudaSuccess) {                                         \
            printf("%s at line %d\n", cudaGetErrorString(err), __LINE__); \
            exit(1);                                                      \
        }                                                                 \
    } while (0)

__constant__ float mask[MASK][MASK];

__global__ void convolve(const float *in, float *out, int width, int height)
{
    __shared__ float tile[IN_TILE][IN_TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int row = blockIdx.y * OUT_TILE + ty, col = blockIdx.x * OUT_TILE + tx;
    int r = row - MASK / 2, c = col - MASK / 2;
    tile[ty][tx] = (r >= 0 && r < height && c >= 0 && c < width) ? in[r * width + c] : 0.0f;
    __syncthreads();
    if (tx < OUT_TILE && ty < OUT_TILE && row < height && col < width) {
        float sum = 0;
        for (int i = 0; i < MASK; i++)
            for (int j = 0; j < MASK; j++) sum += mask[i][j] * tile[ty + i][tx + j];
        out[row * width + col] = sum;
    }
}

int main()
{
    const int width = 50, height = 37;
    size_t size = width * height * sizeof(float);
    float *h_in = (float *)malloc(size), *h_out = (float *)malloc(size), h_mask[MASK * MASK];
    for (int i = 0; i < width * height; i++) h_in[i] = i * 7 % 23;
    for (int i = 0; i < MASK * MASK; i++) h_mask[i] = (i % 4) * 0.25f;
    float *d_in, *d_out;
    CHECK(cudaMalloc((void **)&d_in, size));
    CHECK(cudaMalloc((void **)&d_out, size));
    CHECK(cudaMemcpy(d_in, h_in, size, cudaMemcpyHostToDevice));
    CHECK(cudaMemcpyToSymbol(mask, h_mask, sizeof(h_mask)));
    dim3 grid((width - 1) / OUT_TILE + 1, (height - 1) / OUT_TILE + 1), block(IN_TILE, IN_TILE);
    convolve<<<grid, block>>>(d_in, d_out, width, height);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(h_out, d_out, size,
                     cudaMemcpyDeviceToHost));
    for (int i = 0; i < width * height; i += 231) printf("out[%d] = %.2f\n", i, h_out[i]);
    CHECK(cudaFree(d_in));
    CHECK(cudaFree(d_out));
    free(h_in);
    free(h_out);
}

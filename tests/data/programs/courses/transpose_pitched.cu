// Transposes a pitched matrix through a padded tile, with a template and 2D copies.
#include <cstdio>

const int TILE = 32, ROWS = 8;

template <typename T>
__global__ void transpose(T *out, size_t outPitch, const T *in, size_t inPitch, int width, int height)
{
    __shared__ T tile[TILE][TILE + 1];
    int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < width && y + j < height)
            tile[threadIdx.y + j][threadIdx.x] = ((const T *)((const char *)in + (y + j) * inPitch))[x];
    __syncthreads();
    x = blockIdx.y * TILE + threadIdx.x;
    y = blockIdx.x * TILE + threadIdx.y;
    for (int j = 0; j < TILE; j += ROWS)
        if (x < height && y + j < width)
            ((T *)((char *)out + (y + j) * outPitch))[x] = tile[threadIdx.x][threadIdx.y + j];
}

int main()
{
    const int W = 70, H = 45;
    static double a[H][W], b[W][H];
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) a[y][x] = 100 * y + x;
    double *d_a, *d_b;
    size_t pitchA, pitchB;
    cudaMallocPitch(&d_a, &pitchA, W * sizeof(double), H);
    cudaMallocPitch(&d_b, &pitchB, H * sizeof(double), W);
    printf("pitches %zu and %zu\n", pitchA, pitchB);
    cudaMemcpy2D(d_a, pitchA, a, sizeof a[0], W * sizeof(double), H, cudaMemcpyHostToDevice);
    transpose<<<dim3(3, 2), dim3(TILE, ROWS)>>>(d_b, pitchB, d_a, pitchA, W, H);
    cudaMemcpy2D(b, sizeof b[0], d_b, pitchB, H * sizeof(double), W, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) wrong += b[x][y] != a[y][x];
    printf("b[69][44] = %g, %d wrong\n", b[69][44], wrong);
    cudaFree(d_a);
    cudaFree(d_b);
}

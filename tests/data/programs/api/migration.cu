// Sixteen managed pages: the host fills all, a kernel changes the first four, and the host reads one.
#include <cstdio>

__global__ void twice(float *x, int stride) { x[threadIdx.x * stride] *= 2; }

int main(int argc, char **)
{
    const int page = 16384, n = 16 * page;
    float *x;
    cudaMallocManaged(&x, n * sizeof(float));
    for (int i = 0; i < n; i++) x[i] = 1.5f;
    cudaMemAdvise(x, n * sizeof(float), cudaMemAdviseSetAccessedBy, 0);
    if (argc > 1) cudaMemPrefetchAsync(x, 4 * page * sizeof(float), 0);
    twice<<<1, 4>>>(x, page);
    cudaDeviceSynchronize();
    printf("%g\n", x[page]);
    cudaFree(x);
}

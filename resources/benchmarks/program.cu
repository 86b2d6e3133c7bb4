// A typical homework: adds two vectors whose length is the first argument, and checks the result.
#include <cstdio>
#include <cstdlib>
#include <vector>

__global__ void add(const float* a, const float* b, float* sum, int n) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) sum[i] = a[i] + b[i];
}

int main(int, char** argv) {
    const int n = std::atoi(argv[1]);
    const size_t bytes = n * sizeof(float);
    std::vector<float> a(n, 1), b(n, 2), sum(n);
    float *d_a, *d_b, *d_sum;
    cudaMalloc(&d_a, bytes);
    cudaMalloc(&d_b, bytes);
    cudaMalloc(&d_sum, bytes);
    cudaMemcpy(d_a, a.data(), bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(d_b, b.data(), bytes, cudaMemcpyHostToDevice);
    add<<<(n + 255) / 256, 256>>>(d_a, d_b, d_sum, n);
    cudaMemcpy(sum.data(), d_sum, bytes, cudaMemcpyDeviceToHost);
    cudaFree(d_a);
    cudaFree(d_b);
    cudaFree(d_sum);
    std::printf("The last sum is %g.\n", sum[n - 1]);
    return sum[n - 1] == 3 ? 0 : 1;
}

#include <cstdio>
#include <cstring>

const int N = 1 << 20;
const size_t BYTES = N * sizeof(float);

__global__ void add(float* a, float* b, float* c) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  c[i] = a[i] + b[i];
}

// CUDA 13 names the place in another way.
#if CUDART_VERSION >= 13000
#define TO_GPU {cudaMemLocationTypeDevice, 0}, 0
#else
#define TO_GPU 0
#endif

int main(int argc, char** argv) {
  const char* part = argc > 1 ? argv[1] : "";
  int n = strcmp(part, "quarter") ? N : N / 4;
  float *a, *b, *c;
  cudaMallocManaged(&a, BYTES);
  cudaMallocManaged(&b, BYTES);
  cudaMallocManaged(&c, BYTES);
  for (int i = 0; i < N; i++)
    a[i] = i, b[i] = 1, c[i] = 0;

  if (!strcmp(part, "prefetch")) {
    cudaMemPrefetchAsync(a, BYTES, TO_GPU);
    cudaMemPrefetchAsync(b, BYTES, TO_GPU);
    cudaMemPrefetchAsync(c, BYTES, TO_GPU);
  }
  add<<<n / 256, 256>>>(a, b, c);
  cudaDeviceSynchronize();

  int wrong = 0;
  for (int i = 0; i < n; i++) wrong += c[i] != i + 1;
  printf("%d of %d sums are wrong\n", wrong, n);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
}

// run: -O3 // Whole arrays
// run: -O3 quarter // First quarter
// run: -O3 prefetch // Prefetch

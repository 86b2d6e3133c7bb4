#include <cstdio>
#include <cstdlib>

__global__ void add(int* a, int* b, int* c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
#ifndef LOOP
  if (i < n) c[i] = a[i] + b[i];
#else
  for (; i < n; i += gridDim.x * blockDim.x)
    c[i] = a[i] + b[i];
#endif
}

int main(int argc, char** argv) {
  int n = argc > 1 ? atoi(argv[1]) : 16384;
  int *a = new int[n], *b = new int[n];
  int* c = new int[n]();
  for (int i = 0; i < n; i++) a[i] = i, b[i] = 100;

  size_t bytes = n * sizeof(int);
  int *d_a, *d_b, *d_c;
  cudaMalloc(&d_a, bytes);
  cudaMalloc(&d_b, bytes);
  cudaMalloc(&d_c, bytes);
  cudaMemcpy(d_a, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(d_b, b, bytes, cudaMemcpyHostToDevice);
  add<<<32, 512>>>(d_a, d_b, d_c, n);
  cudaDeviceSynchronize();
  cudaMemcpy(c, d_c, bytes, cudaMemcpyDeviceToHost);
  cudaFree(d_a);
  cudaFree(d_b);
  cudaFree(d_c);

  int missing = 0;
  for (int i = 0; i < n; i++)
    missing += c[i] != a[i] + b[i];
  printf("%d of %d sums are missing\n", missing, n);
  delete[] a;
  delete[] b;
  delete[] c;
}

// run: // 16,384 elements
// run: 16000 // 16,000 elements
// run: 20000 // 20,000 elements
// run: -DLOOP 20000 // Grid-stride loop

#include <cstdio>

#ifdef SEPARATE
#include "parts/add.cuh"
#include "parts/calculator.hpp"
#else
// Compiled twice: once for each processor.
__host__ __device__ int add(int a, int b) {
  return a + b;
}
#endif

__device__ int myIndex() { return threadIdx.x; }

// Unmarked means host.
int hostOnly(int a) { return a; }

__global__ void addAll(int* out, int a, int b) {
#ifdef ILLEGAL
  a = hostOnly(a);
#endif
  out[myIndex()] = add(a, b);
}

// A wrapper: plain C++ can call this, but cannot launch.
int addOnDevice(int a, int b) {
  int sums[4], *d_sums;
  cudaMalloc(&d_sums, sizeof sums);
  addAll<<<1, 4>>>(d_sums, a, b);
  cudaMemcpy(sums, d_sums, sizeof sums,
             cudaMemcpyDeviceToHost);
  cudaFree(d_sums);
  return sums[0];
}

int main() {
  printf("host: 2+3=%d\n", add(2, 3));
#ifdef SEPARATE
  printf("device: 2+3=%d\n", Calculator().sum(2, 3));
#else
  printf("device: 2+3=%d\n", addOnDevice(2, 3));
#endif
}

// run: // Host and device
// run: -DILLEGAL // Illegal call
// run: -DSEPARATE parts/add.cu parts/calculator.cpp // Separate files
// run: -DSEPARATE parts/add.cu parts/calculator.cpp --no-device-link // No device link

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

// One of W shares of the area under 4 / (1 + x * x).
template <class T>
__host__ __device__ T share(long w, long W, long n) {
  T sum = 0, h = T(1) / n;
  for (long i = w * n / W; i < (w + 1) * n / W; i++) {
    T x = (i + T(0.5)) * h;
    sum += 4 / (1 + x * x);
  }
  return sum * h;
}

__global__ void integrate(double* parts, long n) {
  int w = blockIdx.x * blockDim.x + threadIdx.x;
  parts[w] = share<double>(w, gridDim.x * blockDim.x, n);
}

double onDevice(long n, int blocks, int threads) {
  std::vector<double> parts(blocks * threads);
  size_t bytes = parts.size() * sizeof(double);
  double *d_parts, pi = 0;
  cudaMalloc(&d_parts, bytes);
  integrate<<<blocks, threads>>>(d_parts, n);
  cudaMemcpy(parts.data(), d_parts, bytes,
             cudaMemcpyDeviceToHost);
  cudaFree(d_parts);
  for (double part : parts) pi += part;
  return pi;
}

template <class T>
T onHost(long n, int W) {
  T pi = 0;
  for (int w = 0; w < W; w++) pi += share<T>(w, W, n);
  return pi;
}

void compare(long n, int blocks, int threads) {
  printf("n=%ld <<<%d,%d>>>: %.6f, sequential %.6f\n",
         n, blocks, threads, onDevice(n, blocks, threads),
         onHost<double>(n, 1));
}

int main(int argc, char** argv) {
  const char* part = argc > 1 ? argv[1] : "";
  if (!strcmp(part, "precision")) {
    for (int W : {1, 256})
      for (int e : {20, 24, 26})
        printf("W=%d n=2^%d: float %.4f, double %.6f\n",
               W, e, onHost<float>(1L << e, W),
               onHost<double>(1L << e, W));
  } else if (!strcmp(part, "sweep")) {
    for (long n : {100, 10000})
      for (int blocks : {1, 7}) compare(n, blocks, 32);
  } else if (argc > 3) {
    compare(atol(argv[1]), atoi(argv[2]), atoi(argv[3]));
  } else {
    compare(16, 1, 4);
  }
}

// run: -O3 16 1 4 // 16 intervals
// run: -O3 4096 4 64 // 4096 intervals
// run: -O3 precision // Float against double
// run: -O3 sweep // Sweep

// Counts n values into 16 bins, by value % 16. The bins
// start at 0. Blocks have 16 threads or more.
__global__ void histogram(int n, const int* in,
                          int* bins) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&bins[in[i] % 16], 1);
}

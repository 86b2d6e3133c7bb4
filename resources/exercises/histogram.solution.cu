// Counts n values into 16 bins, by value % 16. The bins
// start at 0. Blocks have 16 threads or more.
__global__ void histogram(int n, const int* in,
                          int* bins) {
  __shared__ int own[16];
  int t = threadIdx.x;
  int i = blockIdx.x * blockDim.x + t;
  if (t < 16) own[t] = 0;
  __syncthreads();
  if (i < n) atomicAdd(&own[in[i] % 16], 1);
  __syncthreads();
  if (t < 16) atomicAdd(&bins[t], own[t]);
}

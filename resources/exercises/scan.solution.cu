// out[t] = in[0] + ... + in[t]. There is one block, with a
// thread for each value and 256 at most.
__global__ void scan(const int* in, int* out) {
  __shared__ int sums[256];
  int t = threadIdx.x;
  sums[t] = in[t];
  for (int d = 1; d < blockDim.x; d *= 2) {
    __syncthreads();
    int left = t >= d ? sums[t - d] : 0;
    __syncthreads();
    sums[t] += left;
  }
  out[t] = sums[t];
}

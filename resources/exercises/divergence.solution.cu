// Each block of 256 threads sums its part of the n values
// into sums[blockIdx.x].
__global__ void blockSums(int n, const int* in,
                          int* sums) {
  __shared__ int part[256];
  int t = threadIdx.x;
  int i = blockIdx.x * 256 + t;
  part[t] = i < n ? in[i] : 0;
  for (int s = 128; s > 0; s /= 2) {
    __syncthreads();
    if (t < s) part[t] += part[t + s];
  }
  if (t == 0) sums[blockIdx.x] = part[0];
}

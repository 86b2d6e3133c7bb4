// Each warp sums its 32 values into sums[its number in the
// grid]. Every warp is full.
__global__ void warpSums(const int* in, int* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = in[i];
  for (int d = 16; d > 0; d /= 2) {
    value += __shfl_down_sync(0xffffffff, value, d);
  }
  if (i % 32 == 0) sums[i / 32] = value;
}

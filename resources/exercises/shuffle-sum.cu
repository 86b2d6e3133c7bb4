// Each warp sums its 32 values into sums[its number in the
// grid]. Every warp is full.
__global__ void warpSums(const int* in, int* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int value = in[i];
  // Add the other lanes' values here.
  if (i % 32 == 0) sums[i / 32] = value;
}

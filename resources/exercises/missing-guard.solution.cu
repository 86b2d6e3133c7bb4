// Doubles the n elements of a. The last block may have
// threads to spare.
__global__ void twice(int n, float* a) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) a[i] = 2 * a[i];
}

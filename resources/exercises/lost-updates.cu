// Counts the values above the limit. *count starts at 0.
__global__ void countAbove(int n, const int* a,
                           int limit, int* count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && a[i] > limit) *count += 1;
}

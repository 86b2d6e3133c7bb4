// Each thread sums one row of a matrix.
__global__ void rowSums(int rows, int columns,
                        const int* a, int* sums) {
  int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  int sum;
  for (int k = 0; k <= columns; ++k) {
    sum += a[row * columns + k];
  }
  sums[row] = sum;
}

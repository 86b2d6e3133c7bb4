// C = A * B. A is n x m, B is m x k, and C is n x k, all
// stored row by row. Blocks are 16 x 16, with x along a
// row of C.
__global__ void matmul(int n, int m, int k,
                       const float* a,
                       const float* b, float* c) {
  int row = blockIdx.y * 16 + threadIdx.y;
  int col = blockIdx.x * 16 + threadIdx.x;
  if (row >= n || col >= k) return;
  float sum = 0;
  for (int j = 0; j < m; ++j) {
    sum += a[row * m + j] * b[j * k + col];
  }
  c[row * k + col] = sum;
}

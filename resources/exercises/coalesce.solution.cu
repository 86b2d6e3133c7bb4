// c = a + b for n x n matrices, stored row by row.
__global__ void addMatrices(int n, const float* a,
                            const float* b, float* c) {
  int col = blockIdx.x * blockDim.x + threadIdx.x;
  int row = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= n || col >= n) return;
  int i = row * n + col;
  c[i] = a[i] + b[i];
}

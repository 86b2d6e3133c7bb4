// C = A * B. A is n x m, B is m x k, and C is n x k, all
// stored row by row. Blocks are 16 x 16, with x along a
// row of C.
__global__ void matmul(int n, int m, int k,
                       const float* a,
                       const float* b, float* c) {
  __shared__ float tileA[16][16], tileB[16][16];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * 16 + y;
  int col = blockIdx.x * 16 + x;
  float sum = 0;
  for (int s = 0; s < m; s += 16) {
    bool inA = row < n && s + x < m;
    bool inB = s + y < m && col < k;
    tileA[y][x] = inA ? a[row * m + s + x] : 0;
    tileB[y][x] = inB ? b[(s + y) * k + col] : 0;
    __syncthreads();
    for (int j = 0; j < 16; ++j) {
      sum += tileA[y][j] * tileB[j][x];
    }
    __syncthreads();
  }
  if (row < n && col < k) c[row * k + col] = sum;
}

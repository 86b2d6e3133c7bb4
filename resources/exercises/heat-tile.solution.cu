// One step of heat on an n x n plate. The walls, which are
// the outermost cells, must not be written. Blocks are 16
// x 16.
__global__ void heat(int n, float r,
                     const float* now, float* next) {
  __shared__ float tile[18][18];
  int left = blockIdx.x * 16 - 1;
  int top = blockIdx.y * 16 - 1;
  int t = threadIdx.y * 16 + threadIdx.x;
  for (int j = t; j < 18 * 18; j += 256) {
    int x = left + j % 18, y = top + j / 18;
    if (x >= 0 && y >= 0 && x < n && y < n) {
      tile[j / 18][j % 18] = now[y * n + x];
    }
  }
  __syncthreads();
  int tx = threadIdx.x + 1, ty = threadIdx.y + 1;
  int x = left + tx, y = top + ty;
  if (x < 1 || y < 1) return;
  if (x >= n - 1 || y >= n - 1) return;
  float centre = tile[ty][tx];
  float around = tile[ty][tx - 1] + tile[ty][tx + 1] +
                 tile[ty - 1][tx] + tile[ty + 1][tx];
  next[y * n + x] = centre + r * (around - 4 * centre);
}

// One step of heat on an n x n plate. The walls, which are
// the outermost cells, must not be written. Blocks are 16
// x 16.
__global__ void heat(int n, float r,
                     const float* now, float* next) {
  int x = blockIdx.x * 16 + threadIdx.x;
  int y = blockIdx.y * 16 + threadIdx.y;
  if (x < 1 || y < 1) return;
  if (x >= n - 1 || y >= n - 1) return;
  int i = y * n + x;
  float around = now[i - 1] + now[i + 1] +
                 now[i - n] + now[i + n];
  next[i] = now[i] + r * (around - 4 * now[i]);
}

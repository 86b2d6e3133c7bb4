// Transposes a matrix of height rows. Blocks are 32 x 32,
// and both sides are multiples of 32.
__global__ void transpose(int width, int height,
                          const float* in, float* out) {
  __shared__ float tile[32][32];
  int x = threadIdx.x, y = threadIdx.y;
  int left = blockIdx.x * 32, top = blockIdx.y * 32;
  tile[y][x] = in[(top + y) * width + left + x];
  __syncthreads();
  out[(left + y) * height + top + x] = tile[x][y];
}
